package gridjudge;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Runs a program again and again in one JVM. Its arguments are the folder or jar with the
 * program's classes and, unless the jar names it, the main one; src/linux/warm/protocol.rs has the
 * rest.
 */
public final class Server {
    private static final int READY = 0, EXITED = 1, INCONCLUSIVE = 2, FALLBACK = 3;
    private static final int RUNS_PER_SWEEP = 64, MANY_FILES = 128;

    private final RandomAccessFile arguments = new RandomAccessFile("/proc/self/fd/197", "r");
    private final InputStream requests = new FileInputStream("/proc/self/fd/198");
    private final OutputStream replies = new FileOutputStream("/proc/self/fd/199");
    private final Usage usage = new Usage();
    private boolean usesFiles;

    private Server() throws IOException {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Server server = new Server();
        try {
            server.serve(new Classes(new File(args[0]), args.length > 1 ? args[1] : null));
        } catch (Fallback refusal) {
            server.reply(FALLBACK, 0, 0, refusal.getMessage());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve(Classes classes) throws IOException, InterruptedException, Fallback {
        usesFiles = classes.mayCreateFiles;
        Run.prepare();
        reply(READY, 0, usage.measure(), "");
        for (long runs = 1; requests.read() >= 0; runs++) {
            long started = System.nanoTime();
            Run run = Run.toItsEnd(classes, readArguments());
            long microseconds = usage.ofRun((System.nanoTime() - started) / 1000);
            reply(run.isInconclusive() ? INCONCLUSIVE : EXITED, run.status(), microseconds, "");
            // Garbage must not pass for the next run's memory, nor keep its files open.
            Runtime jvm = Runtime.getRuntime();
            if (jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 4
                    || runs % RUNS_PER_SWEEP == 0 && Usage.openFiles() > MANY_FILES) {
                System.gc();
            }
        }
    }

    private String[] readArguments() throws IOException {
        byte[] bytes = new byte[(int) arguments.length()];
        if (bytes.length == 0) {
            return new String[0];
        }
        arguments.seek(0);
        arguments.readFully(bytes);
        String[] pieces = new String(bytes, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(pieces, pieces.length - 1);
    }

    private void reply(int kind, int status, long microseconds, String reason) throws IOException {
        byte[] text = reason.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(text.length, 200);
        ByteBuffer reply = ByteBuffer.allocate(12 + length).order(ByteOrder.LITTLE_ENDIAN);
        reply.put((byte) kind).put((byte) status).put((byte) (usesFiles ? 1 : 0)).put((byte) length);
        reply.putInt((int) Math.min(microseconds, Integer.MAX_VALUE)).putInt(usage.peakKb());
        replies.write(reply.put(text, 0, length).array());
    }
}
