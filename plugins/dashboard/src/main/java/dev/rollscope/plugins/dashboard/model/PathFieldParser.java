package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.session.io.UserException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A path as the user typed it. */
public final class PathFieldParser {
    private PathFieldParser() {}

    public static Path of(String text) throws UserException {
        if (text.isBlank()) {
            throw new UserException("Give a path first.");
        }
        try {
            return Path.of(text.strip());
        } catch (InvalidPathException e) {
            throw new UserException("That is no path: " + e.getReason() + ".");
        }
    }
}
