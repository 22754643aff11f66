package dev.rollscope.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs tests and their set-up on the JavaFX thread, with no display and no stage. */
public final class HeadlessFxExtension implements InvocationInterceptor {
    static {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> {});
    }

    /** Lets the JavaFX thread handle events until the condition holds. The limit only ends a hang. */
    public static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("time waited beyond the limit")
                    .isNegative();
            Object key = new Object();
            Executor later = CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS, Platform::runLater);
            later.execute(() -> Platform.exitNestedEventLoop(key, null));
            Platform.enterNestedEventLoop(key);
        }
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        onFxThread(call);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        onFxThread(call);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> call, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        onFxThread(call);
    }

    private static void onFxThread(Invocation<Void> call) throws Throwable {
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Platform.runLater(() -> {
            try {
                call.proceed();
                thrown.complete(null);
            } catch (Throwable e) {
                thrown.complete(e);
            }
        });
        if (thrown.join() != null) {
            throw thrown.join();
        }
    }
}
