package dev.wasl.server.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, which can reach loopback alone. Opening one skips the test where none is installed. */
public final class Browser implements AutoCloseable {
    public static final int PHONE = 390;
    public static final int DESKTOP = 1280;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final ChromeDriver driver;

    public Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--hide-scrollbars",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        resize(DESKTOP, 800);
    }

    private static File onPath(String program) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
        assumeTrue(found.isPresent(), program + " is not on the PATH");
        return found.orElseThrow();
    }

    public ChromeDriver driver() {
        return driver;
    }

    public void open(String url) {
        driver.get(url);
    }

    public String url() {
        return driver.getCurrentUrl();
    }

    public void allowScripts(boolean allowed) {
        driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !allowed));
    }

    /** Waits for it to appear. */
    public WebElement find(String selector) {
        await(selector, () -> !all(selector).isEmpty());
        return driver.findElement(By.cssSelector(selector));
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    public void click(String selector) {
        find(selector).click();
    }

    public String text() {
        return find("body").getText();
    }

    public void awaitText(String text) {
        await(text, () -> driver.findElement(By.tagName("body")).getText().contains(text));
    }

    /** A page that is replaced while it is being read counts as "not yet". */
    public void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!holds(condition)) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError(
                        "Waited in vain for " + what + " at " + url() + ":\n" + driver.getPageSource());
            }
            LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
        }
    }

    private static boolean holds(BooleanSupplier condition) {
        try {
            return condition.getAsBoolean();
        } catch (WebDriverException e) {
            return false;
        }
    }

    /** Saves the whole page as {@code target/screenshots/NAME-WIDTH.png}, and fails if it scrolls sideways. */
    public Path screenshot(String name, int width) {
        resize(width, 760);
        assertThat(measure("scrollWidth")).as("the width of " + name).isLessThanOrEqualTo(width);
        resize(width, measure("scrollHeight"));
        String png = (String)
                driver.executeCdpCommand("Page.captureScreenshot", Map.of()).get("data");
        try {
            Path folder = Files.createDirectories(Path.of("target", "screenshots"));
            return Files.write(
                    folder.resolve(name + "-" + width + ".png"),
                    Base64.getDecoder().decode(png));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What axe-core finds wrong with the page. Scripts must be allowed. */
    public List<?> accessibilityViolations() {
        try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
            driver.executeScript(new String(axe.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return (List<?>)
                driver.executeScript(
                        "return axe.run().then(result => result.violations.flatMap(rule => rule.nodes.map(node => rule.id + ': ' + node.html)))");
    }

    private int measure(String property) {
        return ((Number) driver.executeScript("return document.documentElement." + property)).intValue();
    }

    private void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
