import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.CRC32;

/**
 * Builds a checkout for the launchers: {@code java CheckoutBuilder.java CHECKOUT [commands|window]}. Each state of the
 * sources gets its own folder under target/builds, so a new build never changes the jars of a running window. The file
 * target/builds/current names the folder to run.
 */
final class CheckoutBuilder {
    /** What every module's build depends on. {@code is_built} in tools.sh lists the same sources. */
    private static final List<String> SHARED = List.of("pom.xml", ".mvn", "icons");

    private static final List<String> FOLDERS = List.of("sample-data", "workbench", "adapters", "plugins");
    private static final Pattern NOT_SOURCE = Pattern.compile(".*/src/test|(?!.*/src/).*/target|.*/\\..*\\.sw.|.*~");

    /** In each module. It is apart from the tests' output, so neither build disturbs the other. */
    private static final String OUTPUT = "target/launcher";

    private static final Path JDK = Path.of(System.getProperty("java.home"));

    private final Path home;
    private final Path builds;
    private final SortedMap<Path, Long> checksums = new TreeMap<>();
    private Instant scannedAt = Instant.EPOCH;

    private CheckoutBuilder(Path home) {
        this.home = home;
        builds = home.resolve("target/builds");
    }

    public static void main(String[] args) throws InterruptedException {
        try {
            new CheckoutBuilder(Path.of(args[0]).toRealPath()).prepare(args.length > 1 ? args[1] : "jars");
        } catch (IOException e) {
            System.err.println("rollscope: "
                    + (e instanceof FileSystemException ? "Rollscope could not be built: " + e : e.getMessage()));
            System.exit(2);
        }
    }

    private void prepare(String mode) throws IOException, InterruptedException {
        Path current = builds.resolve("current");
        Path build = scanSources();
        if (!Files.exists(build.resolve(mode + ".ready")) || !names(current, build)) {
            // The system releases the lock of a process that is killed.
            try (FileChannel lock =
                    FileChannel.open(Files.createDirectories(builds).resolve(".lock"), CREATE, WRITE)) {
                if (lock.tryLock() == null) {
                    System.err.println("Waiting for another launch to finish building...");
                    lock.lock();
                }
                build = build();
                if (!Files.exists(build.resolve(mode + ".ready"))) {
                    train(build, mode);
                }
                if (!names(current, build)) {
                    Path draft = Files.writeString(builds.resolve("current.new"), build.getFileName() + "\n");
                    Files.move(Files.setLastModifiedTime(draft, FileTime.from(scannedAt)), current, ATOMIC_MOVE);
                }
                removeUnusedBuilds(build);
            }
        }
        // For is_built. It fails harmlessly in a checkout that is read-only.
        current.toFile().setLastModified(scannedAt.toEpochMilli());
    }

    private static boolean names(Path current, Path build) throws IOException {
        return Files.exists(current) && build.endsWith(Files.readString(current).strip());
    }

    /** Returns the folder for the sources as they are now. It goes by content, since any file time can be set. */
    private Path scanSources() throws IOException {
        // File times lag behind the clock, and an edit during the scan must count as later.
        scannedAt = Instant.now().minusSeconds(1);
        checksums.clear();
        for (String source : Stream.concat(SHARED.stream(), FOLDERS.stream()).toList()) {
            scan(home.resolve(source));
        }
        return builds.resolve(checksumOf(home));
    }

    private void scan(Path path) throws IOException {
        if (NOT_SOURCE
                .matcher(home.relativize(path).toString().replace('\\', '/'))
                .matches()) {
            return;
        }
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path, "*")) {
                scan(child);
            }
        } else if (Files.isRegularFile(path)) {
            CRC32 content = new CRC32();
            content.update(Files.readAllBytes(path));
            checksums.put(path, content.getValue());
        }
    }

    /** Of the sources in a folder, the shared ones and the JDK. */
    private String checksumOf(Path folder) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(Files.readAllBytes(JDK.resolve("release")));
        checksums.forEach((path, content) -> {
            Path name = home.relativize(path);
            if (path.startsWith(folder) || SHARED.stream().anyMatch(name::startsWith)) {
                sum.update((name + " " + content).getBytes(UTF_8));
            }
        });
        return Long.toHexString(sum.getValue());
    }

    private Path build() throws IOException, InterruptedException {
        Path build = scanSources();
        while (!Files.isDirectory(build)) {
            compile();
            Path compiled = build;
            build = scanSources();
            // A source that changed meanwhile may be only partly in the jars.
            if (build.equals(compiled)) {
                gatherJars(build);
            }
        }
        return build;
    }

    private void compile() throws IOException, InterruptedException {
        System.err.println("Building Rollscope...");
        for (Path source : checksums.keySet()) {
            if (source.endsWith("pom.xml") && !source.getParent().equals(home)) {
                cleanIfChanged(source.getParent());
            }
        }
        delete(home.resolve("workbench/app").resolve(OUTPUT).resolve("dependency"));
        Path log = builds.resolve("build.log");
        String options = "--batch-mode --quiet -Dquick -Dmaven.test.skip -Plauncher -Drollscope.output=" + OUTPUT;
        String program = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        ProcessBuilder maven = new ProcessBuilder((program + " " + options + " package").split(" "));
        maven.environment().put("JAVA_HOME", JDK.toString());
        boolean built;
        try {
            built = run(maven, log);
        } catch (IOException e) {
            throw new IOException("Maven was not found. Install Maven 3.8 or later, so that mvn is on the PATH.", e);
        }
        if (!built) {
            Files.copy(log, System.err);
            throw new IOException("The build failed.");
        }
    }

    /** Maven goes by file times and keeps deleted resources, so a module that changed starts from nothing. */
    private void cleanIfChanged(Path module) throws IOException {
        Path stamp = module.resolve(OUTPUT).resolve("sources-" + checksumOf(module));
        if (!Files.exists(stamp)) {
            delete(stamp.getParent());
            Files.createDirectories(stamp);
        }
    }

    private void gatherJars(Path build) throws IOException {
        Path output = home.resolve("workbench/app").resolve(OUTPUT);
        Path draft = builds.resolve("new");
        delete(draft);
        Path fx = Files.createDirectories(draft.resolve("fx"));
        Path lib = Files.move(output.resolve("dependency"), draft.resolve("lib"));
        for (Path jar : list(output, "rollscope-app-*.jar")) {
            Files.copy(jar, lib.resolve(jar.getFileName()));
        }
        for (Path jar : list(lib, "javafx-*-*-*.jar")) {
            Files.move(jar, fx.resolve(jar.getFileName()));
        }
        // The JavaFX jars that name no platform are empty.
        for (Path jar : list(lib, "javafx-*.jar")) {
            Files.delete(jar);
        }
        // A cache holds for one order of the class path, so this jar lists the others. A wildcard has no fixed order.
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes()
                .putValue(
                        "Class-Path",
                        list(lib, "*.jar").stream()
                                .map(jar -> jar.getFileName().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(lib.resolve("rollscope.jar")), manifest).close();
        Files.copy(JDK.resolve("release"), draft.resolve("release"));
        Files.createFile(draft.resolve("jars.ready"));
        Files.move(draft, build);
    }

    /** Makes the JVM's ahead-of-time cache. Without one, Rollscope only starts more slowly. */
    private void train(Path build, String mode) throws IOException, InterruptedException {
        Path launcher = home.resolve("workbench/app/launcher");
        Path draft = build.resolve("new.aot");
        List<Object> words = new ArrayList<>(List.of(JDK.resolve("bin/java"), "@" + launcher.resolve("jvm.args")));
        if (mode.equals("window")) {
            words.addAll(List.of("@" + launcher.resolve("window.args"), "--module-path", build.resolve("fx")));
        }
        // A cache that was trained without the optimising compiler would keep long work from using it.
        words.add("-XX:TieredStopAtLevel=4");
        words.addAll(List.of("-XX:AOTCacheOutput=" + draft, "--class-path", build.resolve("lib/rollscope.jar")));
        words.addAll(
                List.of("-Drollscope.home=" + home, "dev.rollscope.app.AotTrainingRun", home.resolve("sample-data")));
        if (mode.equals("window")) {
            words.addAll(list(build.resolve("fx"), "*.jar"));
            words.addAll(list(build.resolve("lib"), "rollscope-*.jar"));
        }
        ProcessBuilder java =
                new ProcessBuilder(words.stream().map(String::valueOf).toList());
        if (run(java, build.resolve(mode + ".log")) && Files.exists(draft)) {
            Files.move(draft, build.resolve(mode + ".aot"), ATOMIC_MOVE);
        }
        Files.createFile(build.resolve(mode + ".ready"));
    }

    /** A recent build may be about to start, so it stays too. */
    private void removeUnusedBuilds(Path current) throws IOException {
        String running = ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .collect(Collectors.joining("\n"));
        Instant recent = Instant.now().minusSeconds(300);
        Path trash = builds.resolve("trash");
        for (Path old : list(builds, "[0-9a-f]*")) {
            if (Files.isDirectory(old)
                    && !old.equals(current)
                    && !running.contains("builds/" + old.getFileName())
                    && Files.getLastModifiedTime(old).toInstant().isBefore(recent)) {
                delete(trash);
                // Windows hides command lines, but refuses to rename a folder whose jars are open.
                if (old.toFile().renameTo(trash.toFile())) {
                    delete(trash);
                }
            }
        }
    }

    private boolean run(ProcessBuilder program, Path log) throws IOException, InterruptedException {
        Process process = program.directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        // A Maven that outlived this process would go on writing without the lock.
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process.waitFor() == 0;
    }

    private static List<Path> list(Path folder, String glob) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            return StreamSupport.stream(entries.spliterator(), false).sorted().toList();
        }
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path, "*")) {
                delete(child);
            }
        }
        // Unlike Files.delete, this removes a read-only file on Windows, as a cache is.
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !path.toFile().delete()) {
            throw new IOException(path + " could not be deleted.");
        }
    }
}
