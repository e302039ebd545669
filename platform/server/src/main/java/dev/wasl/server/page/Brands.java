package dev.wasl.server.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import io.javalin.config.RoutesConfig;
import io.javalin.http.NotFoundResponse;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serves each merchant's logo and colour from this host, as the pages' content security policy requires. */
public record Brands(Supplier<Merchants> merchants) {
    /** Text in the colour needs a contrast of 4.5 with the pages' darkest background, whose luminance is 0.86. */
    private static final double MAX_LUMINANCE = (0.86 + 0.05) / 4.5 - 0.05;

    /** What a page's header shows. The paths start at the host's root. */
    public record Header(
            String name,
            boolean named,
            @Nullable String logo,
            @Nullable String style) {}

    public Header headerOf(String merchant) {
        Brand brand = brandOf(merchant);
        String folder = "brands/" + merchant;
        return new Header(
                brand.name(),
                !brand.name().equals(merchant),
                brand.logo() == null ? null : folder + "/logo",
                brand.color() == null ? null : folder + "/style.css");
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/brands/{merchant}/logo", http -> {
            Brand.Logo logo = Optional.ofNullable(
                            brandOf(http.pathParam("merchant")).logo())
                    .orElseThrow(NotFoundResponse::new);
            // An SVG file that is opened by itself could otherwise run scripts on this origin.
            http.header(
                    "Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
            Assets.send(http, logo.mediaType(), logo.bytes());
        });
        routes.get("/brands/{merchant}/style.css", http -> {
            int color = Optional.ofNullable(brandOf(http.pathParam("merchant")).color())
                    .orElseThrow(NotFoundResponse::new);
            int accent = readable(color);
            String style = ":root { --brand: #%06x; --accent: #%06x; --accent-strong: #%06x; }\n"
                    .formatted(color, accent, dimmed(accent, 80));
            Assets.send(http, "text/css; charset=utf-8", style.getBytes(UTF_8));
        });
    }

    private Brand brandOf(String merchant) {
        return merchants.get().merchant(merchant).map(Merchant::brand).orElseGet(() -> Brand.plain(merchant));
    }

    /** The same hue, no darker than it must be for links, and for buttons with white text. */
    static int readable(int color) {
        int percent = 100;
        while (luminance(dimmed(color, percent)) > MAX_LUMINANCE) {
            percent--;
        }
        return dimmed(color, percent);
    }

    private static int dimmed(int color, int percent) {
        return IntStream.of(0, 8, 16)
                .map(shift -> (((color >> shift) & 0xff) * percent / 100) << shift)
                .sum();
    }

    /** As WCAG 2 defines it. */
    private static double luminance(int color) {
        return 0.2126 * linear(color >> 16) + 0.7152 * linear(color >> 8) + 0.0722 * linear(color);
    }

    private static double linear(int channel) {
        double share = (channel & 0xff) / 255.0;
        return share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
    }
}
