package gulisql;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;

/**
 * Answers gulisql's requests on the standard streams. A request is its length and its bytes. A reply is the mark
 * from the command line, a status, its length and its bytes.
 */
public final class Bridge {
    private static final int DONE = 0;
    private static final int FAILED = 1;
    private static final int LACKS_CLASS = 2;

    private Bridge() {
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setOut(System.err);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        BlockingQueue<byte[]> requests = new SynchronousQueue<>();
        new Thread(() -> listen(requests)).start();
        FileOutputStream replies = new FileOutputStream(FileDescriptor.out);
        while (true) {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            int status = answer(ByteBuffer.wrap(requests.take()), body);
            ByteBuffer reply = ByteBuffer.allocate(args[0].length() + 1 + Integer.BYTES + body.size());
            reply.put(args[0].getBytes(StandardCharsets.US_ASCII)).put((byte) status).putInt(body.size());
            replies.write(reply.put(body.toByteArray()).array());
        }
    }

    /** Has a thread of its own, so that the JVM ends with gulisql even while a function hangs. */
    private static void listen(BlockingQueue<byte[]> requests) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)))) {
            while (true) {
                byte[] request = new byte[in.readInt()];
                in.readFully(request);
                requests.put(request);
            }
        } catch (IOException | InterruptedException | OutOfMemoryError e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static int answer(ByteBuffer request, ByteArrayOutputStream body) throws IOException {
        try {
            Requests.answer(request, new DataOutputStream(body));
            return DONE;
        } catch (Throwable e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            boolean lacksClass = cause instanceof ClassNotFoundException;
            body.reset();
            body.write((lacksClass ? String.valueOf(cause.getMessage()) : describe(e, cause)).getBytes(StandardCharsets.UTF_8));
            return lacksClass ? LACKS_CLASS : FAILED;
        }
    }

    /** Tells what was thrown, and where in the user's own code. Hive's wrappers around it say nothing new. */
    private static String describe(Throwable thrown, Throwable cause) {
        StringBuilder text = new StringBuilder();
        for (Throwable e = thrown; e != null; e = e.getCause()) {
            if (e instanceof ReflectiveOperationException && e != cause) {
                text.setLength(0);
            } else {
                text.append(text.length() == 0 ? "" : ", caused by ").append(e);
            }
        }
        for (StackTraceElement place : cause.getStackTrace()) {
            if (!place.getClassName().matches("(java|javax|jdk|sun|gulisql|org\\.apache\\.hadoop)\\..*")) {
                return text + ", at " + place;
            }
        }
        return text.toString();
    }
}
