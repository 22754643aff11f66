package dev.rollscope.ui.state;

import static dev.rollscope.ui.HeadlessFxExtension.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.HeadlessFxExtension;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HeadlessFxExtension.class)
class BackgroundJobTest {
    private final List<Throwable> failures = new ArrayList<>();
    private final List<String> results = new ArrayList<>();
    private final Background window = new Background(failures::add);
    private final Background match = window.child();
    private final BackgroundJob job = new BackgroundJob(match);
    private final CountDownLatch release = new CountDownLatch(1);

    /** Reports half done and blocks until it is released or cancelled. */
    private String blocking(BackgroundJob.Run run) throws InterruptedException {
        run.onCancel(release::countDown);
        run.progress(0.5);
        release.await();
        run.deliver(() -> results.add("partial"));
        return "whole";
    }

    private void startBlocking() {
        job.start("Counting", this::blocking, results::add);
        await(() -> job.shareDone() == 0.5);
    }

    @Test
    void aJobIsListedWithItsProgressUntilItsResultHasCome() {
        startBlocking();
        assertThat(window.jobs()).containsExactly(job);
        assertThat(job.status()).isEqualTo("Counting");
        release.countDown();
        await(match::isIdle);
        assertThat(results).containsExactly("partial", "whole");
        assertThat(window.jobs()).isEmpty();
    }

    @Test
    void aCancelledJobIsToldAndDeliversNothing() {
        startBlocking();
        job.cancel();
        assertThat(job.running().get()).isFalse();
        await(match::isIdle);
        assertThat(results).isEmpty();
        assertThat(failures).isEmpty();
    }

    @Test
    void startingAgainCancelsTheEarlierRun() {
        startBlocking();
        job.start("", _ -> "second", results::add);
        assertThat(window.jobs()).as("a job without a title is not listed").isEmpty();
        await(match::isIdle);
        assertThat(results).containsExactly("second");
    }

    @Test
    void closingTheMatchCancelsItsJobs() {
        startBlocking();
        match.close();
        assertThat(release.getCount()).isZero();
        assertThat(window.jobs()).isEmpty();
    }

    @Test
    void aFailureIsReportedUnlessCancellingCausedIt() {
        Error broken = new NoClassDefFoundError();
        BackgroundJob.Work<String> failing = _ -> {
            release.await();
            throw broken;
        };
        job.start("First", failing, results::add);
        job.start("Second", failing, results::add);
        release.countDown();
        await(match::isIdle);
        assertThat(failures).containsExactly(broken);
        assertThat(window.jobs()).isEmpty();
    }

    @Test
    void ofTasksThatWaitOnlyTheLatestRuns() {
        LatestTaskRunner<String> latest = new LatestTaskRunner<>(match, results::add);
        Stream.of("first", "dropped", "last").forEach(name -> latest.submit(() -> name));
        await(match::isIdle);
        assertThat(results).containsExactly("first", "last");
    }
}
