package gridjudge;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The classes of the JDK and of Kotlin outlive a run. This is the part of them that keeps nothing of it. */
final class Library {
    private static final List<String> PACKAGES = words(
            "java.lang java.lang.runtime java.math java.text java.time java.time.format"
            + " java.time.temporal java.util java.util.function java.util.stream java.util.regex"
            + " java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks"
            + " java.util.random java.io java.nio java.nio.charset java.nio.file java.awt.geom"
            + " kotlin kotlin.collections kotlin.comparisons kotlin.coroutines kotlin.internal"
            + " kotlin.coroutines.intrinsics kotlin.coroutines.jvm.internal kotlin.enums kotlin.io"
            + " kotlin.jvm kotlin.jvm.functions kotlin.jvm.internal kotlin.math kotlin.random"
            + " kotlin.ranges kotlin.sequences kotlin.text");
    private static final List<String> OTHER_CLASSES = words(
            "java.lang.invoke.LambdaMetafactory java.lang.invoke.StringConcatFactory"
            + " java.lang.reflect.Array java.security.SecureRandom"
            + " java.awt.Point java.awt.Dimension java.awt.Rectangle");
    private static final List<String> EXCEPT_CLASSES = words(
            "java.lang.ClassLoader java.lang.ClassValue java.lang.IO java.lang.Module"
            + " java.lang.ModuleLayer java.lang.Package java.lang.ProcessBuilder"
            + " java.lang.ProcessHandle java.lang.SecurityManager java.lang.StackWalker"
            + " java.lang.StackTraceElement java.lang.ThreadGroup java.io.IO"
            + " java.io.ObjectInputStream java.io.ObjectInputFilter$Config"
            + " java.util.ResourceBundle java.util.ServiceLoader java.util.TimeZone"
            + " java.util.SimpleTimeZone java.util.concurrent.Executors"
            + " java.nio.file.FileSystems");
    private static final List<String> EXCEPT_MEMBERS = words("allocateDirect deleteOnExit");
    /** Of these classes, no more than these members. */
    private static final Map<String, List<String>> ONLY = new HashMap<>();

    static {
        ONLY.put("java.lang.System", words(
                "in out err setIn setOut setErr arraycopy currentTimeMillis nanoTime getProperty"
                + " getenv lineSeparator gc identityHashCode getSecurityManager"));
        ONLY.put("java.lang.Runtime", words(
                "getRuntime totalMemory freeMemory maxMemory availableProcessors gc"));
        ONLY.put("java.lang.Class", words(
                "desiredAssertionStatus getName getSimpleName getComponentType isArray isInstance"
                + " isAssignableFrom cast getEnumConstants"));
    }

    /** A subclass's own members look like these too, so here it is the others that are listed. */
    private static final List<String> EXCEPT_OF_THREAD = words(
            "setDaemon getName getId threadId toString"
            + " activeCount enumerate getAllStackTraces getThreadGroup ofVirtual ofPlatform"
            + " startVirtualThread");

    private Library() {}

    /** Whether {@link Run} has a member of this name to use instead. */
    static boolean isReplaced(String owner, String member) {
        return owner.equals("java.lang.System") && member.equals("exit")
                || owner.equals("java.io.FileDescriptor") && words("in out err").contains(member);
    }

    static boolean leavesNoTrace(String owner, String member) {
        if (ONLY.containsKey(owner)) {
            return ONLY.get(owner).contains(member);
        }
        if (owner.equals("java.lang.Thread")) {
            return !EXCEPT_OF_THREAD.contains(member);
        }
        boolean isListed = owner.startsWith("[")
                || OTHER_CLASSES.contains(owner)
                || PACKAGES.contains(owner.substring(0, Math.max(0, owner.lastIndexOf('.'))));
        return isListed && !EXCEPT_CLASSES.contains(owner) && !EXCEPT_MEMBERS.contains(member);
    }

    /** Whether a file of a Kotlin jar is loaded only once. The console keeps what it has read. */
    static boolean isSharedByKotlin(String file) {
        boolean isConsole = file.startsWith("kotlin/io/Console") || file.startsWith("kotlin/io/LineReader");
        return !isConsole && Stream.of("kotlin/", "META-INF/").anyMatch(file::startsWith);
    }

    static boolean concernsThreads(String owner) {
        return owner.contains("Thread") || owner.startsWith("java.util.concurrent.");
    }

    static boolean mayCreateFile(String owner, String member, String type) {
        boolean isOpenedByName = member.equals("<init>") && type.startsWith("(Ljava/lang/String;");
        return owner.equals("java.io.File")
                || owner.startsWith("java.nio.file.")
                || isOpenedByName && (owner.startsWith("java.io.") || owner.endsWith("Formatter"));
    }

    private static List<String> words(String text) {
        return Arrays.asList(text.split(" "));
    }
}
