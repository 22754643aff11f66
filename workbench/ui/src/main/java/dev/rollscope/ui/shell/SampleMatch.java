package dev.rollscope.ui.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A match that ships with Rollscope, as listed in {@code sample-data/index.tsv}. */
public record SampleMatch(Path folder, String title, String whatToLookFor) {

    /** Empty if there is no sample folder under {@code rollscope.home}. */
    public static List<SampleMatch> inCheckout() {
        return listedIn(Path.of(System.getProperty("rollscope.home", "."), "sample-data"));
    }

    public static List<SampleMatch> listedIn(Path folder) {
        try {
            return Files.readAllLines(folder.resolve("index.tsv")).stream()
                    .map(line -> line.split("\t", -1))
                    .filter(cells -> cells.length == 3)
                    .map(cells -> new SampleMatch(folder.resolve(cells[0]), cells[1], cells[2]))
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }
}
