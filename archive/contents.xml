<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bin</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>bin/ferry</include>
        <include>bin/run-plan</include>
      </includes>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>bin/*.sh</include>
        <include>bin/*.options</include>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>plans/examples/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <!-- What Maven needs to fetch Spark on its first use. -->
      <directory>${project.basedir}/..</directory>
      <outputDirectory>lib/spark</outputDirectory>
      <includes>
        <include>pom.xml</include>
        <include>bom/pom.xml</include>
        <include>archive/spark/fetch.xml</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${project.basedir}/version.txt</source>
      <outputDirectory>lib</outputDirectory>
      <filtered>true</filtered>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.basedir}/spark/target/ferry-spark.jar</source>
      <outputDirectory>lib/spark</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <includes>
        <include>dev.ferry:ferry-cli</include>
      </includes>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>ferry.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
    <dependencySet>
      <excludes>
        <exclude>dev.ferry:ferry-cli</exclude>
      </excludes>
      <outputDirectory>lib</outputDirectory>
      <!-- As the manifest of ferry.jar names them. -->
      <outputFileNameMapping>${artifact.artifactId}-${artifact.baseVersion}${dashClassifier?}.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
