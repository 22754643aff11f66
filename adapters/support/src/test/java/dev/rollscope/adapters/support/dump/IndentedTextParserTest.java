package dev.rollscope.adapters.support.dump;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.JsonPrinter;
import org.junit.jupiter.api.Test;

class IndentedTextParserTest {
    private static String read(String text) throws MalformedTextException {
        IndentedTextParser parser = new IndentedTextParser();
        for (String line : text.lines().toList()) {
            parser.line(line);
        }
        return JsonPrinter.text(parser.finish()).replace('"', '\'');
    }

    @Test
    void nestsByIndentationWithListsAtEitherDepth() throws MalformedTextException {
        assertThat(read("""
                # a comment
                units:
                - id: 7
                  at: (1.5, -2)
                  tags:
                    - fast
                    - "a: b"
                - id: 9
                world {
                \tseed = 18446744073709551615
                }
                """))
                .isEqualTo("{'units':[{'id':7,'at':{'x':1.5,'y':-2},'tags':['fast','a: b']},{'id':9}],"
                        + "'world':{'seed':18446744073709551615}}");
    }

    @Test
    void losesNeitherRepeatedKeysNorFreeText() throws MalformedTextException {
        assertThat(read("GameState object.\r\nship: 1\r\n  hp: 3\r\nship: 2\r\n  hp: 4\r\n"))
                .isEqualTo("{'text':'GameState object.','ship':[{'id':1,'hp':3},{'id':2,'hp':4}]}");
    }

    @Test
    void readsNumbersAsPrinted() throws MalformedTextException {
        assertThat(read("a: +1\nb: 007\nc: .5\nd: -0.0\ne: -nan\nf: 1e3\ng: 12e45678\nh: TRUE\ni: 0x1F\nj:\nk: 00\n"))
                .isEqualTo("{'a':1,'b':7,'c':0.5,'d':-0.0,'e':'NaN','f':1000.0,'g':'12e45678','h':true,"
                        + "'i':'0x1F','j':'','k':0}");
    }

    @Test
    void refusesNestingPastTheLimit() {
        assertThatThrownBy(() -> read("- ".repeat(5_000) + "1")).hasMessageContaining("limit of 500");
    }
}
