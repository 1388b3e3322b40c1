package gridjudge;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The program's classes. Each run loads them anew, so that its static fields start anew. */
final class Classes {
    private final Map<String, ClassFile> byName = new HashMap<>();
    /** Has the classes that all runs share: the JDK's, and those of Kotlin's library. */
    private ClassLoader shared = Run.class.getClassLoader().getParent();
    String main;
    /** Where these are false, a run is spared a new thread, and a look into its folder. */
    boolean knowsThreads, mayCreateFiles;

    Classes(File code, String main) throws IOException, Fallback {
        this.main = main;
        if (code.isDirectory()) {
            read(code.toPath(), false);
        } else {
            readKotlinJar(code);
        }
        for (ClassFile file : byName.values()) {
            if (file.mentions("finalize")) {
                throw new Fallback("it has a finalizer");
            }
            for (ClassFile.Reference reference : file.references()) {
                String owner = reference.owner;
                while (byName.containsKey(owner)) {
                    owner = byName.get(owner).superclass;
                }
                knowsThreads |= Library.concernsThreads(owner);
                mayCreateFiles |= Library.mayCreateFile(owner, reference.name, reference.type);
                if (Library.isReplaced(owner, reference.name)) {
                    file.redirect(reference);
                } else if (!Library.leavesNoTrace(owner, reference.name)) {
                    throw new Fallback("it uses " + owner + "." + reference.name);
                }
            }
        }
    }

    private void readKotlinJar(File jar) throws IOException, Fallback {
        try (JarFile file = new JarFile(jar);
                FileSystem contents = FileSystems.newFileSystem(jar.toPath(), shared)) {
            if (main == null) {
                main = file.getManifest().getMainAttributes().getValue("Main-Class");
            }
            read(contents.getPath("/"), true);
        }
        shared = new URLClassLoader(new URL[] {jar.toURI().toURL()}, shared);
    }

    private void read(Path root, boolean hasLibrary) throws IOException, Fallback {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path entry : (Iterable<Path>) files::iterator) {
                String name = root.relativize(entry).toString();
                if (name.endsWith(".class") && !(hasLibrary && Library.isSharedByKotlin(name))) {
                    ClassFile file = new ClassFile(Files.readAllBytes(entry), Run.class);
                    byName.put(file.name, file);
                }
            }
        }
    }

    ClassLoader newLoader() {
        return new ClassLoader(shared) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                    throws ClassNotFoundException {
                ClassFile file = byName.get(name);
                if (file == null) {
                    return name.equals(Run.class.getName())
                            ? Run.class
                            : Class.forName(name, false, getParent());
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, file.bytes, 0, file.bytes.length);
            }
        };
    }
}
