<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ferry</groupId>
    <artifactId>ferry-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ferry-tests</artifactId>
  <name>Ferry tests</name>
  <description>Round trips across modules and engines, and benchmarks</description>

  <properties>
    <ferry.module>dev.ferry.tests</ferry.module>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-producer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-duckdb</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-calcite</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-cli</artifactId>
    </dependency>
    <dependency>
      <!-- Or it would come by way of ferry-calcite, without PostgreSQL's driver. -->
      <groupId>dev.ferry</groupId>
      <artifactId>ferry-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.trino.tpcds</groupId>
      <artifactId>tpcds</artifactId>
      <version>1.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>flight-sql-jdbc-driver</artifactId>
      <version>${arrow.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Runs what concerns Spark, and nothing else. Spark's jars stay off the class path here too. -->
      <id>spark</id>
      <properties>
        <skipTests>false</skipTests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.ferry</groupId>
          <artifactId>ferry-connect-server</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>dev.ferry</groupId>
          <artifactId>ferry-spark</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC "@${project.basedir}/../bin/spark.options"</argLine>
              <includes>
                <include>SharedSuiteTest</include>
                <include>SupportMatrixTest</include>
                <include>UserCodeTest</include>
                <include>UserAggregatesTest</include>
                <include>GeneratorsTest</include>
                <include>MarketTest</include>
                <include>WorkloadsTest</include>
                <include>EventsTest</include>
                <include>SavedFilesTest</include>
                <include>dev.ferry.tests.tables.*Test</include>
                <include>Spark*IT</include>
              </includes>
              <systemPropertyVariables>
                <cases>^spark/</cases>
                <engines>spark</engines>
                <ferry.engine.folder>${project.basedir}/../consumer/spark/target/engine</ferry.engine.folder>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
