package dev.wasl.iso8583;

import dev.wasl.spi.call.Connection;
import dev.wasl.spi.call.Connector;
import java.io.IOException;
import java.io.InputStream;

final class Iso8583Connector implements Connector<Iso8583Settings> {
    @Override
    public Address address(Iso8583Settings settings) {
        Tls tls = settings.tls();
        return new Address(settings.host(), settings.port(), tls == null ? null : tls.context());
    }

    @Override
    public byte[] readFrame(Iso8583Settings settings, InputStream in) throws IOException {
        return settings.framing().read(in);
    }

    @Override
    public Connection open(Iso8583Settings settings, Services host) {
        return new Link(settings, host);
    }
}
