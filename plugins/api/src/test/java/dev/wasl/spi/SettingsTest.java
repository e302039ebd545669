package dev.wasl.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static final Setting REGION = Setting.choice("region", List.of("egypt", "oman"), "Where you signed up.");
    private static final Setting PROFILE = Setting.of("profile", Setting.Kind.NUMBER, "On the dashboard.");
    private static final Setting KEY = Setting.of("key", Setting.Kind.SECRET, "On the dashboard.");

    @Test
    void aValueIsReadAsItIsDescribed() {
        Settings settings = new Settings(Map.of("profile", 42), false);

        assertThat(settings.text(PROFILE)).isEqualTo("42");
        assertThat(settings.text(REGION.withDefault("oman"))).isEqualTo("oman");
        assertThatThrownBy(() -> settings.text(REGION)).hasMessage("region is required");
        assertThat(settings.keysRead()).containsOnly("profile", "region");
    }

    @Test
    void aValueThatDoesNotFitItsDescriptionIsRefused() {
        Settings settings = new Settings(Map.of("profile", "4x", "region", "mars"), false);

        assertThatThrownBy(() -> settings.text(PROFILE)).hasMessage("profile must be a whole number");
        assertThatThrownBy(() -> settings.text(REGION)).hasMessage("region must be one of egypt, oman");
    }

    @Test
    void aSecretIsAlwaysKnownToTheHost() {
        Settings settings = new Settings(Map.of("key", "k"), false);

        assertThatThrownBy(() -> settings.text(KEY)).isInstanceOf(IllegalArgumentException.class);
        assertThat(settings.optionalSecret("other")).isEmpty();
        assertThat(settings.optionalSecret("key")).contains(new Secret("k"));
        assertThat(settings.usage().secrets()).containsExactly(new Secret("k"));
    }

    @Test
    void aDefaultMustBeAChoiceAndNeverASecret() {
        assertThatThrownBy(() -> REGION.withDefault("mars")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> KEY.withDefault("k")).isInstanceOf(IllegalArgumentException.class);
    }
}
