package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each perspective looks like its reference image. After a change that is meant, renew them with {@code
 * -Drollscope.images.renew}, and look at the new ones.
 */
class ReferenceImageTest {
    private static final Path APP = Path.of(System.getProperty("rollscope.root"), "workbench", "app");
    private static final Path REFERENCES = APP.resolve("src/test/reference-images");
    private static final Path FAILURES = APP.resolve("target/reference-images");

    /** Averaging blocks of this size hides how a platform rasterises fonts, and keeps the files small. */
    private static final int SHRINK = 4;
    /** Of 255, in any channel. */
    private static final int COLOR_TOLERANCE = 10;

    /** Another font rasteriser changes under 100 pixels. A missing track changes over 1,500. */
    private static final int MAX_DIFFERING_PIXELS = 300;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "debug, float-drift",
        "match, lab-bad-network",
        "performance, lab-bad-network",
        "network, lab-lost-update",
        "triage, float-drift lab-cheat lab-order lab-reconnect",
        "lab, ''"
    })
    void looksLikeItsReference(String perspective, String samples) throws Exception {
        List<Path> paths = Arrays.stream(samples.split(" "))
                .map(WindowDriver.SAMPLES::resolve)
                .toList();
        window.start(scratch, perspective);
        if (perspective.equals("triage")) {
            window.robot().interact(() -> window.perspectives().offer(paths));
        } else if (!samples.isEmpty()) {
            window.open(paths.getFirst());
        }
        window.settle().robot().interact(this::hideCheckoutPath);
        // An earlier test may have left the pointer where it lights something up.
        window.robot().moveTo(0, 0);
        Image full = window.settle().read(window.shell()::snapshot);
        BufferedImage actual = shrink(full, SHRINK);
        Path reference = REFERENCES.resolve(perspective + ".png");
        if (System.getProperty("rollscope.images.renew") != null) {
            write(actual, reference);
        }

        BufferedImage difference = new BufferedImage(actual.getWidth(), actual.getHeight(), BufferedImage.TYPE_INT_RGB);
        int differing = compare(ImageIO.read(reference.toFile()), actual, difference);
        if (differing > MAX_DIFFERING_PIXELS) {
            write(actual, FAILURES.resolve(perspective + "-actual.png"));
            write(difference, FAILURES.resolve(perspective + "-difference.png"));
            write(shrink(full, 1), FAILURES.resolve(perspective + "-full-size.png"));
        }
        assertThat(differing)
                .as("pixels unlike %s: see %s, or renew with -Drollscope.images.renew", reference, FAILURES)
                .isLessThanOrEqualTo(MAX_DIFFERING_PIXELS);
    }

    private void hideCheckoutPath() {
        String samples = WindowDriver.SAMPLES.toString();
        window.robot().lookup(".label").queryAllAs(Label.class).stream()
                .filter(label -> label.getText() != null && label.getText().contains(samples))
                .forEach(label -> label.setText(label.getText().replace(samples, "samples")));
    }

    private static void write(BufferedImage image, Path file) throws IOException {
        Files.createDirectories(file.getParent());
        ImageIO.write(image, "png", file.toFile());
    }

    private static BufferedImage shrink(Image image, int factor) {
        BufferedImage small = new BufferedImage(
                (int) image.getWidth() / factor, (int) image.getHeight() / factor, BufferedImage.TYPE_INT_RGB);
        var pixels = image.getPixelReader();
        for (int y = 0; y < small.getHeight(); y++) {
            for (int x = 0; x < small.getWidth(); x++) {
                int[] sums = new int[3];
                for (int at = 0; at < factor * factor; at++) {
                    int argb = pixels.getArgb(x * factor + at % factor, y * factor + at / factor);
                    for (int channel = 0; channel < 3; channel++) {
                        sums[channel] += (argb >> (16 - 8 * channel)) & 0xff;
                    }
                }
                small.getRaster()
                        .setPixel(
                                x,
                                y,
                                IntStream.of(sums)
                                        .map(sum -> sum / (factor * factor))
                                        .toArray());
            }
        }
        return small;
    }

    /** Counts the pixels that differ, and paints them red on a dimmed copy of the actual image. */
    private static int compare(BufferedImage expected, BufferedImage actual, BufferedImage difference) {
        assertThat(List.of(actual.getWidth(), actual.getHeight()))
                .isEqualTo(List.of(expected.getWidth(), expected.getHeight()));
        int differing = 0;
        for (int y = 0; y < actual.getHeight(); y++) {
            for (int x = 0; x < actual.getWidth(); x++) {
                boolean same = isFoundNear(actual, expected, x, y) && isFoundNear(expected, actual, x, y);
                differing += same ? 0 : 1;
                difference.setRGB(x, y, same ? (actual.getRGB(x, y) >> 1) & 0x7f7f7f : 0xff0000);
            }
        }
        return differing;
    }

    /**
     * Whether a pixel's colour lies among those around it in the other image, since text may move by a pixel or two.
     */
    private static boolean isFoundNear(BufferedImage image, BufferedImage other, int x, int y) {
        int left = Math.clamp(x - 1, 0, other.getWidth() - 3);
        int top = Math.clamp(y - 1, 0, other.getHeight() - 3);
        int[] around = other.getRGB(left, top, 3, 3, null, 0, 3);
        return IntStream.of(0, 8, 16).allMatch(shift -> {
            var range = IntStream.of(around).map(rgb -> (rgb >> shift) & 0xff).summaryStatistics();
            int value = (image.getRGB(x, y) >> shift) & 0xff;
            return value >= range.getMin() - COLOR_TOLERANCE && value <= range.getMax() + COLOR_TOLERANCE;
        });
    }
}
