package dev.wasl.server.rig;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** Keeps all that is logged while it is open, Wasl's debugging and stack traces included. */
public final class LogTap implements AutoCloseable {
    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Logger wasl = (Logger) LoggerFactory.getLogger("dev.wasl");
    private final Level usual = wasl.getLevel();
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            lines.add(event.getFormattedMessage() + ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
    };

    public LogTap() {
        appender.start();
        root.addAppender(appender);
        wasl.setLevel(Level.DEBUG);
    }

    public String text() {
        return String.join("\n", lines);
    }

    @Override
    public void close() {
        wasl.setLevel(usual);
        root.detachAppender(appender);
    }
}
