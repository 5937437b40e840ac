package dev.ferry.consumer.flight;

import dev.ferry.consumer.api.Session;
import dev.ferry.consumer.api.internal.tables.PlanFiles;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.ErrorKind;
import dev.ferry.plans.FerryException;
import dev.ferry.plans.model.Plan;
import dev.ferry.plans.model.Rel;
import dev.ferry.plans.model.Source;
import dev.ferry.plans.read.TableSchemas;
import dev.ferry.plans.types.Schema;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightRuntimeException;

/** What clients may touch of a session, and what they may learn of the machine that it is on. */
final class ServedTables implements TableSchemas {
    /** Where an engine spills. */
    private static final String SCRATCH =
            Pattern.quote(Path.of(System.getProperty("java.io.tmpdir"), ".ferry-")
                            .toAbsolutePath()
                            .toString()) + "\\w+";

    private final Session session;
    private final Consumer<Throwable> bugs;

    /** Kept, so that a folder stays secret after its files are gone. */
    private final Set<Path> folders = ConcurrentHashMap.newKeySet();

    ServedTables(Session session, Consumer<Throwable> bugs) {
        this.session = session;
        this.bugs = bugs;
        folders.addAll(session.folders());
    }

    List<Source.Table> list() {
        return session.tables();
    }

    @Override
    public Optional<Schema> find(Source source) {
        check(source);
        return session.schemas().find(source);
    }

    @Override
    public Set<String> zones(Source source) {
        check(source);
        return session.schemas().zones(source);
    }

    /** Refuses a plan that changes anything, or reads anything but the served tables. */
    void check(Plan plan) {
        Set<Source> checked = new HashSet<>();
        for (Rel relation : plan.relations()) {
            try {
                if (relation instanceof Rel.Change change) {
                    throw FerryException.notAllowed(
                            "the plan changes table " + change.table() + ", and the server only reads");
                }
                if (relation instanceof Rel.Read read && checked.add(read.source())) {
                    check(read.source());
                }
            } catch (FerryException e) {
                throw plan.locate(e.in(relation));
            }
        }
    }

    /** One answer for every way of failing, so that it tells nothing of which files there are. */
    private void check(Source source) {
        boolean mayBeUnserved = !(source instanceof Source.Table table)
                || table.names().stream().anyMatch(name -> name.startsWith("."));
        if (isPath(source) || (mayBeUnserved && !isServed(source))) {
            throw FerryException.notAllowed(
                    "the plan reads " + source + ", which is not one of the server's tables or their files");
        }
    }

    /** A session takes such a name for a file's path. */
    private boolean isPath(Source source) {
        return source instanceof Source.Table table
                && table.names().size() == 1
                && PlanFiles.isPath(table.name())
                && list().stream().noneMatch(served -> served.name().equals(table.name()));
    }

    private boolean isServed(Source source) {
        List<Path> files = filesOf(source);
        Set<Path> served =
                list().stream().flatMap(table -> filesOf(table).stream()).collect(Collectors.toSet());
        if (source instanceof Source.Iceberg) {
            // The folder of a served table's metadata stands for all the files in it.
            return files.stream().anyMatch(file -> served.contains(file) || served.contains(file.getParent()));
        }
        return files.isEmpty()
                ? source instanceof Source.LocalFiles local && local.items().isEmpty()
                : served.containsAll(files);
    }

    private List<Path> filesOf(Source source) {
        try {
            return session.files(source);
        } catch (FerryException refusedOrMissing) {
            return List.of();
        }
    }

    /** A failure as a client may see it. */
    FlightRuntimeException status(Throwable failure) {
        if (failure instanceof FlightRuntimeException worded) {
            return worded;
        }
        if (failure instanceof FerryException known && known.kind() != ErrorKind.INTERNAL_ERROR) {
            return Statuses.of(known.kind(), withoutFolders(String.valueOf(known.getMessage())));
        }
        if (failure instanceof OutOfMemoryError || failure instanceof org.apache.arrow.memory.OutOfMemoryException) {
            return Statuses.of(
                    CallStatus.RESOURCE_EXHAUSTED,
                    ErrorKind.QUERY_FAILED,
                    "the query needs more memory than the server has for it");
        }
        bugs.accept(failure);
        return Statuses.of(ErrorKind.INTERNAL_ERROR, "the server failed, and its standard error says why");
    }

    private String withoutFolders(String message) {
        if (!message.contains(File.separator)) {
            return message;
        }
        try {
            folders.addAll(session.folders());
        } catch (FerryException unreadableNow) {
            // Those that it had before will do.
        }
        String longestFirst = folders.stream()
                .filter(folder -> folder.isAbsolute() && (folder.getParent() != null || Locations.isRemote(folder)))
                .map(Path::toString)
                .sorted(Comparator.comparing(String::length).reversed())
                .map(folder -> "|" + Pattern.quote(folder))
                .collect(Collectors.joining("", SCRATCH, ""));
        return Pattern.compile("(?:" + longestFirst + ")(" + Pattern.quote(File.separator) + "|(?!\\w))")
                .matcher(message)
                .replaceAll(match -> match.group(1).isEmpty() ? "the server's data" : "");
    }
}
