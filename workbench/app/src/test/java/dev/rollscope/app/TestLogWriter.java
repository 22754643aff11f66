package dev.rollscope.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small native logs into a folder. Single quotes stand for double ones. */
record TestLogWriter(Path folder) {

    static String header(String match, String peer) {
        return "{'type':'header','version':1,'match':'" + match + "','peer':'" + peer + "'}\n";
    }

    /** Confirmed frames from 0. */
    static String passes(int count, IntFunction<String> state) {
        return IntStream.range(0, count)
                .mapToObj(frame ->
                        "{'frame':" + frame + ",'confirmed':" + frame + ",'state':" + state.apply(frame) + "}\n")
                .collect(Collectors.joining());
    }

    Path append(String file, String text) throws IOException {
        return Files.writeString(
                folder.resolve(file), text.replace('\'', '"'), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Ten frames of the match m1. */
    Path peer(String name, IntFunction<String> state) throws IOException {
        return append(name + ".jsonl", header("m1", name) + passes(10, state));
    }

    /** A peer whose x is the frame, and from {@code wrongFrom} on is -1. */
    Path peer(String name, int wrongFrom) throws IOException {
        return peer(name, frame -> "{'x':" + (frame < wrongFrom ? frame : -1) + "}");
    }

    Path sound(String name) throws IOException {
        return peer(name, Integer.MAX_VALUE);
    }
}
