package dev.wasl.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.wasl.server.rig.Reply;
import dev.wasl.spi.Form;
import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Holds requests and answers to an OpenAPI document, read strictly: a field that it does not name is a fault. */
final class Contract {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    private final JsonNode document;
    private final Set<String> succeeded = new TreeSet<>();

    /** References are moved to {@code $defs}, where a schema that is cut out of the document can still find them. */
    Contract(String text) {
        document = Reply.parse(text.replace("#/components/schemas/", "#/$defs/").getBytes(UTF_8));
        close(document);
    }

    private static void close(JsonNode node) {
        if (node instanceof ObjectNode schema && schema.has("properties") && !schema.has("additionalProperties")) {
            schema.put("additionalProperties", false);
        }
        node.forEach(Contract::close);
    }

    /** Such as "GET /v1/payments/{id}". */
    Set<String> operations() {
        Set<String> operations = new TreeSet<>();
        document.get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .propertyStream()
                        .filter(item -> item.getValue().has("operationId"))
                        .forEach(item -> operations.add(item.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())));
        return operations;
    }

    /** The operations for which a 2xx answer has been checked. */
    Set<String> succeeded() {
        return succeeded;
    }

    JsonNode schemas() {
        return document.at("/components/schemas");
    }

    JsonNode schema(String name) {
        return document.at("/components/schemas/" + name);
    }

    Reply check(Http.Request request, Reply reply) {
        String name = operations().stream()
                .filter(each -> (request.method() + " " + request.url().getPath())
                        .matches(each.replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow(() -> new AssertionError(request + " is not described"));
        JsonNode operation = document.get("paths")
                .get(name.split(" ", 2)[1])
                .get(request.method().toLowerCase(Locale.ROOT));
        String type = reply.response().headers().get("content-type").split(";", 2)[0];
        JsonNode schema = resolved(operation.at("/responses/" + reply.status()))
                .path("content")
                .path(type)
                .path("schema");
        assertThat(schema.isMissingNode())
                .as(
                        "%s does not describe %d %s: %s",
                        name, reply.status(), type, reply.response().text())
                .isFalse();
        if (type.endsWith("json")) {
            assertThat(faults(schema, reply.json()))
                    .as(name + " answered " + reply.response().text())
                    .isEmpty();
        }
        if (reply.status() / 100 == 2) {
            succeeded.add(name);
            checkRequest(operation, request);
        }
        return reply;
    }

    void checkDelivery(Http.Request delivery) {
        checkRequest(document.at("/webhooks/event/post"), delivery);
    }

    private void checkRequest(JsonNode operation, Http.Request request) {
        JsonNode body = operation.at("/requestBody/content/application~1json/schema");
        if (!body.isMissingNode()) {
            assertThat(faults(body, Reply.parse(request.body())))
                    .as(new String(request.body(), UTF_8))
                    .isEmpty();
        }
        if (!request.url().getPath().startsWith("/webhooks/")) {
            assertThat(operation
                            .path("parameters")
                            .valueStream()
                            .map(each -> resolved(each).get("name").asText()))
                    .containsAll(Form.decode(requireNonNullElse(request.url().getRawQuery(), ""))
                            .keySet());
        }
    }

    List<String> faults(JsonNode schema, JsonNode value) {
        ObjectNode whole = schema.<ObjectNode>deepCopy().set("$defs", document.at("/components/schemas"));
        return SCHEMAS.getSchema(whole).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    private JsonNode resolved(JsonNode node) {
        return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
    }
}
