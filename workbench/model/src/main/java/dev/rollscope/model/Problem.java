package dev.rollscope.model;

/** Something wrong or notable in a log: the file, the place and the cause. */
@PluginApi
public record Problem(String file, Place place, Severity severity, String message) {

    /** A problem with the file as a whole. */
    public Problem(String file, Severity severity, String message) {
        this(file, Place.WHOLE_FILE, severity, message);
    }

    public enum Severity {
        /** Nothing that is compared was lost. */
        NOTE,
        /** The log stops early; what came before is whole. */
        CUT,
        /** Records were lost or cannot be trusted. */
        DAMAGE,
        /** The whole file was lost, and with it perhaps a peer. */
        UNREADABLE
    }

    public sealed interface Place {
        Place WHOLE_FILE = new WholeFile();
    }

    public record WholeFile() implements Place {}

    /** Counted from 1. */
    public record Line(long number) implements Place {}

    /** Counted from 0, in the file as it is on disk. */
    public record Offset(long bytes) implements Place {}

    public String where() {
        return switch (place) {
            case WholeFile _ -> file;
            case Line(long number) -> file + ", line " + number;
            case Offset(long bytes) -> file + ", byte " + bytes;
        };
    }

    @Override
    public String toString() {
        return where() + ": " + message;
    }
}
