package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Value;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A record whose state is the game's own snapshot bytes. */
final class LoggedBlob extends LoggedLine {
    private static final Shape<Value> BASE64 = new Shape<>("a string of base64", LoggedBlob::decode);

    LoggedBlob(LogFile file, Line line, long digest) {
        super(file, line, digest, null);
    }

    @Override
    Value state(Members members) throws MalformedException, WrongFieldException {
        return members.required(Field.BLOB, BASE64);
    }

    private static @Nullable Value decode(Value value) {
        try {
            return value instanceof Value.Text(String text)
                    ? new Bytes(Base64.getDecoder().decode(text)).asBlobState()
                    : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
