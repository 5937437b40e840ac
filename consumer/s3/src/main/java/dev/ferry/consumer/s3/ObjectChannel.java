package dev.ferry.consumer.s3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads an object in blocks, which grow while it is read in order. It holds no connection between them. */
final class ObjectChannel implements SeekableByteChannel {
    private static final int MAX_BLOCK_BYTES = 8 << 20;
    private static final int GROWTH = 4;

    private final ObjectBytes object;
    private final boolean streamed;
    private byte[] block = new byte[0];
    private long blockStart;
    private long position;
    private volatile boolean open = true;

    /** Unless it is streamed, a large read is taken for all that is wanted at that place, as a column's chunk is. */
    ObjectChannel(ObjectBytes object, boolean streamed) {
        this.object = object;
        this.streamed = streamed;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (!open) {
            throw new ClosedChannelException();
        }
        if (position >= size()) {
            return -1;
        }
        long start = position;
        while (into.hasRemaining() && position < size()) {
            if (position < blockStart || position >= blockStart + block.length) {
                fetch(into.remaining());
            }
            int offset = (int) (position - blockStart);
            int length = Math.min(into.remaining(), block.length - offset);
            into.put(block, offset, length);
            position += length;
        }
        return (int) (position - start);
    }

    private void fetch(int wanted) {
        boolean readsAhead = position == blockStart + block.length && (streamed || wanted < ObjectBytes.END_BYTES);
        int length = Math.max(Math.max(wanted, ObjectBytes.END_BYTES), readsAhead ? GROWTH * block.length : 0);
        byte[] next = new byte[(int) Math.min(Math.min(length, MAX_BLOCK_BYTES), size() - position)];
        object.read(position, next, 0, next.length);
        block = next;
        blockStart = position;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        if (newPosition < 0) {
            throw new IllegalArgumentException("a negative position");
        }
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return object.state().size();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
    }

    @Override
    public int write(ByteBuffer bytes) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }
}
