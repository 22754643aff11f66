package dev.rollscope.session.output;

import dev.rollscope.session.io.UserException;
import java.awt.image.BufferedImage;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes PNG files with a text chunk that marks them as Rollscope's. */
public final class PngWriter {
    /** The chunk stands right after the signature and the header, which take 33 bytes, and its own length. */
    public static final OutputFileKind KIND =
            new OutputFileKind("a picture", false, OutputFileKind.startsWith(".PNG.{33}tEXtSoftware\\x00Rollscope"));

    private static final String FORMAT = "javax_imageio_png_1.0";

    private PngWriter() {}

    public static void write(BufferedImage picture, OutputFile file) throws UserException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        IIOMetadataNode software = new IIOMetadataNode("tEXtEntry");
        software.setAttribute("keyword", "Software");
        software.setAttribute("value", "Rollscope");
        IIOMetadataNode root = new IIOMetadataNode(FORMAT);
        root.appendChild(new IIOMetadataNode("tEXt")).appendChild(software);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture), null);
        file.write(out -> {
            metadata.mergeTree(FORMAT, root);
            try (ImageOutputStream image = new MemoryCacheImageOutputStream(out)) {
                writer.setOutput(image);
                writer.write(new IIOImage(picture, null, metadata));
            } finally {
                writer.dispose();
            }
        });
    }
}
