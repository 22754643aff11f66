package dev.rollscope.lab.cli;

import dev.rollscope.api.UserException;
import dev.rollscope.lab.match.LogFolder;
import dev.rollscope.lab.match.MatchResult;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Guards the folder that logs go into. */
final class Output {
    interface Writing {
        MatchResult into(Path folder) throws IOException;
    }

    private Output() {}

    static void check(Path folder, boolean overwrite) throws UserException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new UserException(folder + " is not a folder.");
        }
        List<Path> logs = new LogFolder(folder).labLogs();
        if (!logs.isEmpty() && !overwrite) {
            throw new UserException(logs.getFirst() + " already exists. Choose another folder, or add --overwrite.");
        }
    }

    static MatchResult write(Path folder, boolean overwrite, Writing writing) throws UserException {
        check(folder, overwrite);
        try {
            if (overwrite) {
                new LogFolder(folder).deleteLabLogs();
            }
            return writing.into(folder);
        } catch (IOException e) {
            throw new UserException("The match could not be recorded in " + folder + ": " + reason(e) + ".");
        }
    }

    private static String reason(IOException failure) {
        return switch (failure) {
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case FileSystemException other
            when other.getReason() == null -> other.getFile() + " cannot be made or replaced";
            default -> String.valueOf(failure.getMessage());
        };
    }
}
