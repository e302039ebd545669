package dev.wasl.loopback;

import dev.wasl.server.config.DatabaseAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback TCP proxy in front of a database, which a test cuts to play "database down". */
public final class DatabaseLink implements AutoCloseable {
    private final DatabaseAddress database;
    private final URI target;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new ArrayList<>();
    private boolean cut;
    private volatile CompletableFuture<?> flowing = CompletableFuture.completedFuture(null);

    public DatabaseLink(DatabaseAddress database) throws IOException {
        this.database = database;
        this.target = URI.create(database.url().substring("jdbc:".length()));
        threads.execute(this::accept);
    }

    /** The same database, reached through this link. */
    public DatabaseAddress address() {
        String through = listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
        return new DatabaseAddress(
                database.url().replace(target.getAuthority(), through), database.user(), database.password());
    }

    /** Drops every connection, and each new one until restored. */
    public synchronized void cut() throws IOException {
        cut = true;
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
    }

    /** Keeps every connection open and passes nothing on until restored, as a frozen server would. */
    public void pause() {
        flowing = new CompletableFuture<>();
    }

    public synchronized void restore() {
        flowing.complete(null);
        cut = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        restore();
        cut();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                join(listener.accept());
            }
        } catch (IOException e) {
            if (!listener.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private synchronized void join(Socket client) throws IOException {
        if (cut) {
            client.close();
            return;
        }
        Socket server;
        try {
            server = new Socket(InetAddress.getAllByName(target.getHost())[0], target.getPort());
        } catch (IOException databaseDown) {
            client.close();
            return;
        }
        sockets.addAll(List.of(client, server));
        threads.execute(() -> pump(client, server));
        threads.execute(() -> pump(server, client));
    }

    private void pump(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[8192];
            for (int size; (size = from.getInputStream().read(buffer)) >= 0; ) {
                flowing.join();
                to.getOutputStream().write(buffer, 0, size);
            }
        } catch (IOException expected) {
            // Either end, or a cut, closed the connection.
        }
    }
}
