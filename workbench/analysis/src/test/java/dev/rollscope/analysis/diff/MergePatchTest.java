package dev.rollscope.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.support.json.JsonValueDecoder;
import dev.rollscope.model.value.JsonMergePatch;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples of RFC 7386. They are here because the model's own module cannot parse JSON. */
class MergePatchTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'a':'b'}         | {'a':'c'}                 | {'a':'c'}
        {'a':'b'}         | {'b':'c'}                 | {'a':'b','b':'c'}
        {'a':'b'}         | {'a':null}                | {}
        {'a':'b','b':'c'} | {'a':null}                | {'b':'c'}
        {'a':['b']}       | {'a':'c'}                 | {'a':'c'}
        {'a':'c'}         | {'a':['b']}               | {'a':['b']}
        {'a':{'b':'c'}}   | {'a':{'b':'d','c':null}}  | {'a':{'b':'d'}}
        {'a':[{'b':'c'}]} | {'a':[1]}                 | {'a':[1]}
        ['a','b']         | ['c','d']                 | ['c','d']
        {'a':'b'}         | ['c']                     | ['c']
        {'a':'foo'}       | null                      | null
        {'a':'foo'}       | 'bar'                     | 'bar'
        {'e':null}        | {'a':1}                   | {'e':null,'a':1}
        [1,2]             | {'a':'b','c':null}        | {'a':'b'}
        {}                | {'a':{'bb':{'ccc':null}}} | {'a':{'bb':{}}}
        """)
    void followsTheStandard(String base, String patch, String result) throws Exception {
        assertThat(JsonMergePatch.apply(parse(base), parse(patch))).isEqualTo(parse(result));
    }

    private static Value parse(String text) throws Exception {
        byte[] bytes = text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        return new JsonValueDecoder(ListAlignment.BY_INDEX).read(bytes, 0, bytes.length);
    }
}
