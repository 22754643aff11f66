package dev.rollscope.cli;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's frame, within the range in which arithmetic on frames is safe. */
@PluginApi
public final class FrameArgumentParser implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        if (!text.matches("-?[0-9]{1,18}") || !FrameRange.ALL.contains(Long.parseLong(text))) {
            throw new TypeConversionException("'" + text + "' is not a frame number");
        }
        return Long.valueOf(text);
    }
}
