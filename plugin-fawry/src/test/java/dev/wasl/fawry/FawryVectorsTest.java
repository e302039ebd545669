package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.FAWRY;
import static dev.wasl.fawry.Fixtures.SETTINGS;
import static dev.wasl.fawry.Fixtures.posted;
import static dev.wasl.testkit.Findings.facts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FawryVectorsTest {
    private static final Map<String, Recipe> RECIPES = Map.of(
            "charge",
            Recipe.CHARGE,
            "chargeResponse",
            Recipe.CHARGE_ANSWER,
            "status",
            Recipe.STATUS,
            "refund",
            Recipe.REFUND,
            "cancel",
            Recipe.CANCEL);

    @ParameterizedTest
    @CsvSource({"requests-and-responses-masr-pay, 9", "requests-ruby-gem, 3"})
    void requestsAreSignedAsPublished(String name, int count) throws IOException {
        assertThat(vector(name).get("vectors").list())
                .hasSize(count)
                .allSatisfy(vector -> assertSigns(RECIPES.get(vector.get("kind").text()), vector, key(vector)));
    }

    @Test
    void aHostedCheckoutSignsItsItemsInOrder() throws IOException {
        Json vectors = vector("derived-not-published");
        assertSigns(Recipe.HOSTED, vectors.get("init"), key(vectors));
    }

    @Test
    void notificationsWithOtherReferencesVerifyAndOnlyHint() throws IOException {
        Json vectors = vector("derived-not-published");
        Stream<Json> genuine = vectors.get("accept").list().stream().map(each -> each.get("body"));
        Stream<Json> recut =
                vectors.get("digestMatchesButMustNotMarkPaid").list().stream().map(each -> each.get("altered"));

        assertThat(Stream.concat(genuine, recut).map(body -> posted(body.without())))
                .hasSize(4)
                .allSatisfy(notice -> {
                    assertThat(FAWRY.signature(notice).isMadeWith(key(vectors))).isTrue();
                    assertThat(facts(FAWRY.read(notice, SETTINGS).findings()))
                            .singleElement()
                            .isInstanceOf(Fact.Hint.class);
                });
    }

    @Test
    void aSignatureThatOmitsTheMerchantReferenceIsRefused() throws IOException {
        Json vector = vector("notification-v2-must-reject-ruby-gem");
        Json body = vector.get("body");

        assertThat(FAWRY.signature(posted(body.without())).isMadeWith(key(vector)))
                .isFalse();
        assertThat(Recipe.NOTIFICATION
                        .claimed(body, vector.get("signatureByOfficialRecipe").text())
                        .isMadeWith(key(vector)))
                .isTrue();
    }

    private static void assertSigns(Recipe recipe, Json vector, Secret key) {
        Signature signature =
                recipe.claimed(vector.get("fields"), vector.get("expected").text());
        assertThat(signature.signedText().replace(Secret.MASK, key.reveal()))
                .isEqualTo(vector.get("signedString").text());
        assertThat(signature.isMadeWith(key)).isTrue();
    }

    private static Secret key(Json vector) {
        return new Secret(vector.get("secureKey").text());
    }

    private static Json vector(String name) throws IOException {
        return Vectors.json("fawry/" + name + ".json");
    }
}
