package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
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

    private static final Path JDK = Path.of(System.getProperty("java.home"));

    @TempDir
    static Path builder;

    @TempDir
    Path folder;

    private Path home;
    private String options = "-Xmx256m -Dany=*";

    @BeforeAll
    static void compileTheBuilder() {
        String source = ROOT.resolve(SCRIPTS + "CheckoutBuilder.java").toString();
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(
                        System.out,
                        System.err,
                        "-proc:none",
                        "-Xlint:all",
                        "-Werror",
                        "-d",
                        builder.toString(),
                        source))
                .isZero();
    }

    @BeforeEach
    void mockCheckout() throws IOException {
        home = folder.resolve("a checkout");
        Files.createDirectories(home.resolve(SCRIPTS));
        for (String script : List.of("rollscope", SCRIPTS + "tools.sh")) {
            Files.copy(ROOT.resolve(script), home.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        for (String source : List.of(".mvn", "icons", "sample-data", "adapters", "plugins")) {
            Files.createDirectory(home.resolve(source));
        }
        Files.writeString(home.resolve("pom.xml"), "");
        Files.writeString(home.resolve("workbench/app/pom.xml"), "one");
        script("jdk/bin/javac", "");
        script("jdk/bin/java", """
                case $1 in *CheckoutBuilder.java)
                    shift; echo asked >>asks; exec '%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' CheckoutBuilder "$@"
                esac
                printf '%%s\\n' "$@"; exit 3""".formatted(JDK, builder));
        Files.copy(JDK.resolve("release"), folder.resolve("jdk/release"));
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
        builder.environment().put("ROLLSCOPE_OPTS", options);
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
                .contains("jvm.args", "commands.aot", "-XX:+UseParallelGC")
                .doesNotContain("noise", "Building", "window");
        assertThat(launch("jdk").out()).contains("--module-path", "window.args", "window.aot");
    }

    @Test
    void theUsersCollectorReplacesOurs() throws Exception {
        options = "-XX:+UseSerialGC";
        assertThat(launch("diff").out()).contains(options).doesNotContain("Parallel");
    }

    @Test
    void anUntouchedCheckoutStartsWithoutTheBuilder() throws Exception {
        launch("diff");
        Files.setLastModifiedTime(
                home.resolve("target/builds/current"),
                FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(launch("diff").code()).isEqualTo(3);
        assertThat(folder.resolve("asks")).content().hasLineCount(1);
    }

    @Test
    void aPackageRunsOnItsOwnRuntimeAndNeverBuilds() throws Exception {
        Files.move(folder.resolve("jdk"), home.resolve("runtime"));
        Files.move(home.resolve(SCRIPTS), home.resolve("launcher"));
        assertThat(launch().out())
                .contains(home.toRealPath().resolve("lib/rollscope.jar").toString(), "window.args")
                .doesNotContain("--module-path");
        assertThat(folder.resolve("asks")).doesNotExist();
    }

    @Test
    void anOldBuildIsRemovedOnceAnotherReplacesIt() throws Exception {
        launch("diff");
        Path builds = home.resolve("target/builds");
        Path old = builds.resolve(Files.readString(builds.resolve("current")).strip());
        Files.writeString(home.resolve("workbench/app/pom.xml"), "two");
        launch("diff");
        assertThat(old).as("a recent build, which may be about to start").exists();

        Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        Files.writeString(home.resolve("workbench/app/pom.xml"), "three");
        launch("diff");
        assertThat(old).doesNotExist();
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
        Path maven = Files.move(folder.resolve("bin/mvn"), folder.resolve("mvn"));
        script("bin/mvn", "kill -9 $PPID");
        assertThat(launch("diff").code()).isEqualTo(2);
        Files.move(maven, folder.resolve("bin/mvn"), StandardCopyOption.REPLACE_EXISTING);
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
