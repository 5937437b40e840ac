package dev.ferry.tests.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands before an HTTP server on loopback, notes what passes, and lets a test spoil it. A connection has one request. */
public final class CountingProxy {
    private static final String HEAD_END = "\r\n\r\n";
    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

    private final int serverPort;
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicLong bytes = new AtomicLong();
    private volatile Meddler meddler = (head, server) -> server.get();

    /** Gives the bytes that the client gets before its connection is closed. */
    @FunctionalInterface
    public interface Meddler {
        /** The head starts as {@code GET /bucket/key HTTP/1.1} does. */
        byte[] answer(String head, Supplier<byte[]> server);
    }

    CountingProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        inBackground(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    inBackground(() -> serve(client));
                }
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "proxy");
        thread.setDaemon(true);
        thread.start();
    }

    public String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Forgets what has passed, and meddles no more. */
    public void reset() {
        meddle((head, server) -> server.get());
    }

    /** Forgets what has passed, too. */
    public void meddle(Meddler next) {
        meddler = next;
        requests.clear();
        bytes.set(0);
    }

    /** The heads of the requests. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** Of the answers, with their heads. */
    public long bytes() {
        return bytes.get();
    }

    /** An error as S3 words it. */
    public static byte[] error(int status, String code, String message) {
        String body = "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>";
        return ("HTTP/1.1 " + status + " Error\r\nConnection: close\r\nContent-Length: " + body.length() + HEAD_END
                        + body)
                .getBytes(ISO_8859_1);
    }

    /** The head of an answer, and this share of its body. */
    public static byte[] cut(byte[] answer, double share) {
        int body = new String(answer, ISO_8859_1).indexOf(HEAD_END) + HEAD_END.length();
        return Arrays.copyOf(answer, body + (int) ((answer.length - body) * share));
    }

    private void serve(Socket client) {
        try (client) {
            InputStream in = new BufferedInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            String head = head(in);
            requests.add(head);
            if (head.contains("100-continue")) {
                out.write(("HTTP/1.1 100 Continue" + HEAD_END).getBytes(ISO_8859_1));
            }
            Matcher length = LENGTH.matcher(head);
            byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            byte[] answer = meddler.answer(head, () -> forward(head, body));
            bytes.addAndGet(answer.length);
            out.write(answer);
        } catch (IOException clientLeft) {
            // It may do so at any time.
        }
    }

    private static String head(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf(HEAD_END, Math.max(0, head.length() - HEAD_END.length())) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private byte[] forward(String head, byte[] body) {
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            String own = head.replaceAll("(?im)^(connection|expect):.*\r\n", "")
                    .replace(HEAD_END, "\r\nConnection: close" + HEAD_END);
            server.getOutputStream().write(own.getBytes(ISO_8859_1));
            server.getOutputStream().write(body);
            // SeaweedFS keeps the connection open after an error, though it was asked not to.
            InputStream in = new BufferedInputStream(server.getInputStream());
            String answer = head(in).replaceAll("(?im)^connection:.*", "Connection: close");
            Matcher length = LENGTH.matcher(answer);
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            whole.write(answer.getBytes(ISO_8859_1));
            if (!head.startsWith("HEAD")) {
                whole.write(in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : Integer.MAX_VALUE));
            }
            return whole.toByteArray();
        } catch (IOException refused) {
            return new byte[0];
        }
    }
}
