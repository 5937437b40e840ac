package dev.ferry.consumer.api.internal.remote;

import dev.ferry.consumer.api.internal.io.Parallel;
import dev.ferry.consumer.api.internal.io.Scratch;
import dev.ferry.consumer.api.internal.pages.RowGroups;
import dev.ferry.consumer.api.internal.parquet.Footer;
import dev.ferry.consumer.api.internal.parquet.PageChecksums;
import dev.ferry.consumer.api.spi.Condition;
import dev.ferry.consumer.api.spi.Deadline;
import dev.ferry.consumer.api.spi.FileVersion;
import dev.ferry.consumer.api.spi.Input;
import dev.ferry.consumer.api.spi.Locations;
import dev.ferry.plans.FerryException;
import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The local copies of one query, in a folder that is deleted when this is closed. */
final class LocalCopies implements AutoCloseable {
    private final Scratch scratch = Scratch.temporary();
    private final Deadline deadline;
    private final Map<Key, LocalCopy> shared = new HashMap<>();
    private final List<LocalCopy> copies = new ArrayList<>();
    private int fetched;

    /** Reads of the same row groups share a copy, which has the columns of all. */
    private record Key(FileVersion source, BitSet groups) {}

    private record Piece(Input.Parquet.File file, Supplier<Footer> footer) {}

    LocalCopies(Deadline deadline) {
        this.deadline = deadline;
    }

    /** Notes what an input needs, and gives it with copies for its remote files once {@link #fetch} has been called. */
    Supplier<Input> plan(Input input, Condition condition, Share share) {
        if (input instanceof Input.Parts whole) {
            List<Supplier<Input>> parts = new ArrayList<>();
            for (int i = 0; i < whole.parts().size() && !share.isCutShort(); i++) {
                parts.add(plan(whole.parts().get(i), condition, share));
            }
            return parts.size() == 1
                    ? parts.get(0)
                    : () -> new Input.Parts(
                            whole.label(), parts.stream().map(Supplier::get).toList());
        }
        return input instanceof Input.Parquet parquet && parquet.isRemote()
                ? plan(parquet, condition, share)
                : () -> input;
    }

    private Supplier<Input> plan(Input.Parquet input, Condition condition, Share share) {
        List<Integer> positions =
                input.columns().stream().map(Input.Parquet.Column::position).toList();
        List<Footer.Column> stored = Footer.of(input.files().get(0).version()).columns();
        List<Footer.Column> used = input.columns().stream()
                .filter(column -> !column.isConstant())
                .map(column -> stored.get(column.position()))
                .toList();
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i < input.files().size() && !share.isCutShort(); i++) {
            deadline.check();
            Input.Parquet.File file = input.files().get(i);
            if (!Locations.isRemote(file.version().location())) {
                pieces.add(new Piece(file, () -> Footer.of(file.version())));
                continue;
            }
            for (BitSet groups :
                    share.take(RowGroups.matching(Footer.metadata(file.version()), positions, condition))) {
                pieces.add(piece(file, groups, used));
            }
        }
        if (pieces.isEmpty()) {
            pieces.add(piece(input.files().get(0), new BitSet(), used));
        }
        return () -> local(input, pieces, used);
    }

    private Piece piece(Input.Parquet.File file, BitSet groups, List<Footer.Column> used) {
        LocalCopy copy = shared.computeIfAbsent(new Key(file.version(), groups), unused -> {
            copies.add(new LocalCopy(file.version(), groups, scratch.folder().resolve(copies.size() + ".parquet")));
            return copies.get(copies.size() - 1);
        });
        used.forEach(copy::want);
        return new Piece(file, copy::footer);
    }

    private Input local(Input.Parquet input, List<Piece> pieces, List<Footer.Column> used) {
        List<Footer> footers = new ArrayList<>();
        List<Input.Parquet.File> files = new ArrayList<>();
        for (Piece piece : pieces) {
            Footer footer = piece.footer().get();
            footers.add(footer);
            files.add(new Input.Parquet.File(
                    footer.version(), footer.rows(), piece.file().constants()));
        }
        return new Input.Parquet(
                input.label(),
                files,
                input.columns(),
                input.mayLackFields(),
                rows -> footers.forEach(footer -> PageChecksums.verify(footer, used, rows, deadline)));
    }

    /** Fetches the copies that have been planned since the last call. */
    void fetch(Runnable check) {
        List<LocalCopy.Range> ranges =
                Parallel.map(List.copyOf(copies.subList(fetched, copies.size())), LocalCopy::create, check).stream()
                        .flatMap(List::stream)
                        .toList();
        checkRoom(
                ranges.stream().mapToLong(range -> range.end() - range.start()).sum());
        Parallel.map(ranges, LocalCopy.Range::fetch, check);
        fetched = copies.size();
    }

    /** Or the query would fill the disk for everyone, and fail only then. */
    private void checkRoom(long bytes) {
        File folder = scratch.folder().toFile();
        // A file system that does not tell its size gives zero for both.
        if (folder.getTotalSpace() > 0 && bytes > folder.getUsableSpace()) {
            throw FerryException.queryFailed(
                    "the query needs " + (bytes / 1_000_000 + 1)
                            + " MB of temporary space for the remote rows that it reads; set TMPDIR to a folder with more room");
        }
    }

    /** The text with each copy's path, as any engine spells it, replaced by what becomes of its source's URL. */
    String withUrls(String text, UnaryOperator<String> url) {
        return Pattern.compile("(?:file:/*?)?" + Pattern.quote(scratch.folder() + File.separator) + "(\\d+)\\.parquet")
                .matcher(text)
                .replaceAll(copy -> Matcher.quoteReplacement(url.apply(
                        copies.get(Integer.parseInt(copy.group(1))).source().location())));
    }

    FerryException named(FerryException error) {
        return error.withReason(withUrls(error.reason(), UnaryOperator.identity()));
    }

    @Override
    public void close() {
        scratch.close();
    }
}
