package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.Value;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record whose state is the game's own snapshot bytes. */
final class BlobStateRef extends JsonStateRef {
    private static final NativeFieldType<byte[]> BASE64 =
            new NativeFieldType<>("a string of base64", BlobStateRef::bytes);

    private final @Nullable SnapshotLayout layout;

    BlobStateRef(LogFile file, LogLine line, long digest, @Nullable SnapshotLayout layout) {
        super(file, line, digest, null);
        this.layout = layout;
    }

    @Override
    Value state(NativeRecordFieldLocator scanner) throws MalformedTextException, InvalidFieldException {
        return decode(scanner, layout);
    }

    @Override
    boolean isBlob() {
        return true;
    }

    static Value decode(NativeRecordFieldLocator scanner, @Nullable SnapshotLayout layout)
            throws MalformedTextException, InvalidFieldException {
        byte[] bytes = scanner.required(NativeField.BLOB, BASE64);
        if (layout == null) {
            return new BytesValue(bytes).asBlobState();
        }
        SnapshotLayout.Decoded decoded = layout.decode(bytes);
        if (decoded.tooLarge()) {
            throw new InvalidFieldException(
                    NativeField.BLOB, "is too large: " + decoded.misfit().orElseThrow());
        }
        return decoded.state();
    }

    /** Why the layout does not fit the record just scanned. */
    Optional<String> misfit(NativeRecordFieldLocator scanner) {
        try {
            return layout == null
                    ? Optional.empty()
                    : Optional.of(layout.decode(scanner.required(NativeField.BLOB, BASE64)))
                            .filter(decoded -> !decoded.tooLarge())
                            .flatMap(SnapshotLayout.Decoded::misfit);
        } catch (MalformedTextException | InvalidFieldException _) {
            // Damage is reported when the state is read.
            return Optional.empty();
        }
    }

    private static byte @Nullable [] bytes(Value value) {
        try {
            return value instanceof Value.Text(String text)
                    ? Base64.getDecoder().decode(text)
                    : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
