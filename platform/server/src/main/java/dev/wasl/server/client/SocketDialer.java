package dev.wasl.server.client;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Dialer;
import dev.wasl.spi.call.Channel;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Connects to the very address that its resolver allowed, so that no second look-up can give another. */
record SocketDialer(Resolver resolver) implements Dialer {

    private static final int CONNECT_MILLIS = 5000;

    interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    @Override
    public <S> Channel dial(Connector<S> connector, S settings, Channel.Listener listener) {
        Database.requireNoConnection();
        Connector.Address address = connector.address(settings);
        String peer = address.host() + ":" + address.port();
        try {
            IOException failure = new UnknownHostException(address.host());
            for (InetAddress each : resolver.resolve(address.host())) {
                Socket tcp = new Socket(Proxy.NO_PROXY);
                try {
                    tcp.setTcpNoDelay(true);
                    tcp.setKeepAlive(true);
                    tcp.connect(new InetSocketAddress(each, address.port()), CONNECT_MILLIS);
                    return new SocketChannel(
                                    peer, tcp, secure(tcp, address), in -> connector.readFrame(settings, in), listener)
                            .start();
                } catch (IOException e) {
                    tcp.close();
                    failure = e;
                }
            }
            throw failure;
        } catch (IOException e) {
            throw new Http.NoAnswer("no connection to " + peer + ": " + SocketChannel.describe(e), false);
        }
    }

    private static Socket secure(Socket tcp, Connector.Address address) throws IOException {
        SSLContext context = address.tls();
        if (context == null) {
            return tcp;
        }
        SSLSocket tls = (SSLSocket) context.getSocketFactory().createSocket(tcp, address.host(), address.port(), true);
        SSLParameters parameters = tls.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setProtocols(new String[] {"TLSv1.3", "TLSv1.2"});
        tls.setSSLParameters(parameters);
        SocketChannel.within(Duration.ofMillis(CONNECT_MILLIS), tcp, tls::startHandshake);
        return tls;
    }
}
