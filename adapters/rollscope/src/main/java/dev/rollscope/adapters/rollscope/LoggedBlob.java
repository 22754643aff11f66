package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.Layout;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Value;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record whose state is the game's own snapshot bytes. */
final class LoggedBlob extends LoggedLine {
    private static final Shape<byte[]> BASE64 = new Shape<>("a string of base64", LoggedBlob::decode);

    private final @Nullable Layout layout;

    LoggedBlob(LogFile file, Line line, long digest, @Nullable Layout layout) {
        super(file, line, digest, null);
        this.layout = layout;
    }

    @Override
    Value state(Members members) throws MalformedException, WrongFieldException {
        byte[] bytes = members.required(Field.BLOB, BASE64);
        if (layout == null) {
            return new Bytes(bytes).asBlobState();
        }
        Layout.Decoded decoded = layout.decode(bytes);
        if (decoded.tooLarge()) {
            throw new WrongFieldException(
                    Field.BLOB, "is too large: " + decoded.misfit().orElseThrow());
        }
        return decoded.state();
    }

    /** Why the layout does not fit the record just scanned. */
    Optional<String> misfit(Members members) {
        try {
            return layout == null
                    ? Optional.empty()
                    : Optional.of(layout.decode(members.required(Field.BLOB, BASE64)))
                            .filter(decoded -> !decoded.tooLarge())
                            .flatMap(Layout.Decoded::misfit);
        } catch (MalformedException | WrongFieldException _) {
            // Damage is reported when the state is read.
            return Optional.empty();
        }
    }

    private static byte @Nullable [] decode(Value value) {
        try {
            return value instanceof Value.Text(String text)
                    ? Base64.getDecoder().decode(text)
                    : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
