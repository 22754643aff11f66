package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real scripts in a mock checkout, with a Maven that counts its builds and a java that prints its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final Path ROOT = Path.of(System.getProperty("rollscope.root"));
    private static final String SCRIPTS = "workbench/app/launcher/";

    @TempDir
    Path folder;

    private Path home;

    @BeforeEach
    void mockCheckout() throws IOException {
        home = folder.resolve("a checkout");
        Files.createDirectories(home.resolve(SCRIPTS));
        for (String script : List.of("rollscope", SCRIPTS + "tools.sh", SCRIPTS + "jvm.sh", SCRIPTS + "build.sh")) {
            Files.copy(ROOT.resolve(script), home.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        for (String source : List.of(".mvn", "icons", "sample-data", "adapters", "plugins")) {
            Files.createDirectory(home.resolve(source));
        }
        Files.writeString(home.resolve("pom.xml"), "");
        Files.writeString(home.resolve("workbench/app/pom.xml"), "one");
        script("jdk/bin/javac", "");
        script("jdk/bin/java", "printf '%s\\n' \"$@\"; exit 3");
        Files.writeString(folder.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
        script("bin/mvn", """
                echo noise; echo built >>../builds
                mkdir -p workbench/app/target/launcher/dependency && cd workbench/app/target/launcher
                touch rollscope-app-1.jar dependency/javafx-base-1.jar dependency/javafx-base-1-linux.jar""");
        Files.createSymbolicLink(folder.resolve("bin/link"), Path.of("../a checkout/rollscope"));
    }

    private void script(String name, String body) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private CommandRun launch(String... args) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("sh", "bin/link"), Stream.of(args))
                        .toList())
                .directory(folder.toFile());
        builder.environment().put("ROLLSCOPE_JDK", folder.resolve("jdk").toString());
        builder.environment().put("ROLLSCOPE_OPTS", "-Xmx256m -Dany=*");
        builder.environment().put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        return CommandRun.process(builder, folder);
    }

    private int buildsAfterLaunch() throws Exception {
        CommandRun run = launch("diff");
        assertThat(run.code()).as(run.err()).isEqualTo(3);
        return Files.readAllLines(folder.resolve("builds")).size();
    }

    @Test
    void argumentsAndTheExitCodePassThroughAndTheBuildStaysOffStandardOutput() throws Exception {
        CommandRun run = launch("diff", "my logs", "", "*");
        assertThat(run.code()).as(run.err()).isEqualTo(3);
        assertThat(run.out())
                .endsWith("-Xmx256m\n-Dany=*\ndev.rollscope.app.Main\ndiff\nmy logs\n\n*\n")
                .contains("-Drollscope.home=" + home.toRealPath())
                .doesNotContain("noise", "Building", "javafx", "AOTCache");
        assertThat(launch("jdk").out()).contains("--add-modules\njavafx.controls");
    }

    @Test
    void itBuildsOnlyWhenASourceIsChangedAddedOrDeleted() throws Exception {
        Path old = Files.writeString(home.resolve("workbench/app/Old.java"), "");
        assertThat(buildsAfterLaunch()).isEqualTo(1);
        Files.writeString(
                Files.createDirectories(home.resolve("workbench/app/src/test")).resolve("A.java"), "");
        assertThat(buildsAfterLaunch()).isEqualTo(1);
        Files.writeString(home.resolve("workbench/app/pom.xml"), "two");
        assertThat(buildsAfterLaunch()).isEqualTo(2);
        Files.writeString(home.resolve("workbench/app/New.java"), "");
        assertThat(buildsAfterLaunch()).isEqualTo(3);
        Files.delete(old);
        assertThat(buildsAfterLaunch()).isEqualTo(4);
    }

    @Test
    void anEditIsSeenThoughItsFileIsBackdated() throws Exception {
        assertThat(List.of(buildsAfterLaunch(), buildsAfterLaunch(), buildsAfterLaunch()))
                .containsOnly(1);
        Files.setLastModifiedTime(
                Files.writeString(home.resolve("workbench/app/pom.xml"), "two"), FileTime.fromMillis(0));
        assertThat(buildsAfterLaunch()).isEqualTo(2);
    }

    @Test
    void twoAtOnceBuildOnce() throws Exception {
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            Callable<Integer> launch = this::buildsAfterLaunch;
            for (Future<Integer> builds : pool.invokeAll(List.of(launch, launch))) {
                assertThat(builds.get()).isEqualTo(1);
            }
        }
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        Path builds = Files.createDirectories(home.resolve("target/builds"));
        Files.createSymbolicLink(builds.resolve("lock"), Path.of("99999999"));
        assertThat(buildsAfterLaunch()).isEqualTo(1);
    }

    @Test
    void aFailedBuildShowsWhy() throws Exception {
        script("bin/mvn", "echo missing semicolon; exit 1");
        launch("diff").assertFails("missing semicolon", "The build failed");
    }

    @Test
    void anotherJdkIsRefusedInOneLine() throws Exception {
        Files.writeString(folder.resolve("jdk/release"), "JAVA_VERSION=\"17.0.15\"\n");
        CommandRun run = launch("diff");
        run.assertFails("not a JDK 25");
        assertThat(run.err()).hasLineCount(1);
    }
}
