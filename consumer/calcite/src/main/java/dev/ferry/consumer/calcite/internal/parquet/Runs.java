package dev.ferry.consumer.calcite.internal.parquet;

import java.util.Arrays;

/** Parquet's hybrid of repeated and bit-packed integers. Its own decoder gives one at a time. */
final class Runs {
    private final byte[] bytes;
    private final int end;
    private final int width;
    private int at;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    Runs(byte[] bytes, int start, int end, int width) {
        if (width < 0 || width > Integer.SIZE || end > bytes.length) {
            throw new IllegalArgumentException("a page is damaged");
        }
        this.bytes = bytes;
        this.at = start;
        this.end = end;
        this.width = width;
    }

    /** Passes so many integers if they are ones of a single run, and tells whether it did. */
    boolean skipOnes(int count) {
        startRunIfEnded();
        boolean skips = !packed && repeated == 1 && left >= count;
        left -= skips ? count : 0;
        return skips;
    }

    void read(int[] target, int count) {
        for (int done = 0; done < count; ) {
            startRunIfEnded();
            int until = done + (int) Math.min(left, count - done);
            if (packed) {
                unpack(target, done, until);
            } else {
                Arrays.fill(target, done, until, repeated);
            }
            left -= until - done;
            done = until;
        }
    }

    private void unpack(int[] target, int from, int to) {
        long next = bit;
        bit += (long) width * (to - from);
        if (bit > (long) end * Byte.SIZE) {
            throw cutShort();
        }
        int mask = (int) ((1L << width) - 1) & Integer.MAX_VALUE;
        for (int i = from; i < to; i++, next += width) {
            target[i] = (int) (word((int) (next >>> 3)) >>> (next & 7)) & mask;
        }
    }

    private long word(int offset) {
        return offset + Long.BYTES <= bytes.length
                ? PlainValues.longAt(bytes, offset)
                : PlainValues.longAt(Arrays.copyOfRange(bytes, offset, offset + Long.BYTES), 0);
    }

    private void startRunIfEnded() {
        while (left == 0) {
            long header = 0;
            for (int shift = 0, next = -1; next < 0; shift += 7) {
                next = nextByte();
                header |= (next & 0x7FL) << Math.min(shift, Integer.SIZE);
            }
            packed = (header & 1) == 1;
            left = packed ? (header >>> 1) * Byte.SIZE : header >>> 1;
            if (packed) {
                bit = (long) at * Byte.SIZE;
                at = (int) Math.min(end, at + (header >>> 1) * width);
            } else {
                repeated = 0;
                for (int shift = 0; shift < width; shift += Byte.SIZE) {
                    repeated |= (nextByte() & 0xFF) << shift;
                }
                if (Integer.toUnsignedLong(repeated) >>> Math.min(width, Integer.SIZE - 1) != 0) {
                    throw new IllegalArgumentException("a page is damaged");
                }
            }
        }
    }

    private byte nextByte() {
        if (at >= end) {
            throw cutShort();
        }
        return bytes[at++];
    }

    private static IllegalArgumentException cutShort() {
        return new IllegalArgumentException("a page has fewer values than its header says");
    }
}
