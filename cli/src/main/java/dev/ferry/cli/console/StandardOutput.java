package dev.ferry.cli.console;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Standard output, which remembers that its reader went away. */
final class StandardOutput extends FilterOutputStream {
    private boolean pipeClosed;

    StandardOutput(OutputStream out) {
        super(out);
    }

    boolean isPipeClosed() {
        return pipeClosed;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            pipeClosed = "Broken pipe".equals(e.getMessage()) || isPipe();
            throw e;
        }
    }

    /** The system translates the message above, but a write to a pipe fails for no other reason. */
    private static boolean isPipe() {
        try {
            int typeBits = 0xF000;
            int fifo = 0x1000;
            return ((Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & typeBits) == fifo;
        } catch (IOException | UnsupportedOperationException unknown) {
            return false;
        }
    }
}
