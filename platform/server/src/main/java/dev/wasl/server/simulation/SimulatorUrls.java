package dev.wasl.server.simulation;

/** Where a browser finds one simulated account. The base has no slash at its end. */
public record SimulatorUrls(String base, String merchant, String provider) {
    /** The account's {@code base_url}: some plugins send the payer to an address under it. */
    public String gateway() {
        return under("gateway");
    }

    /** A sale's number follows it. */
    public String sales() {
        return under("sales/");
    }

    public String kiosk() {
        return under("kiosk");
    }

    private String under(String path) {
        return base + "/simulator/" + merchant + "/" + provider + "/" + path;
    }
}
