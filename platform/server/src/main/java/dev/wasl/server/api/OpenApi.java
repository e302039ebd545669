package dev.wasl.server.api;

import com.fasterxml.classmate.TypeResolver;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.payments.OrderView;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.PaymentProceeds;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.export.Spreadsheet;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Builds the OpenAPI document from the routes' declarations, on top of {@code openapi-base.yaml}. */
final class OpenApi {
    private static final Pattern PATH_PARAMETER = Pattern.compile("\\{(\\w+)}");

    private final Schemas schemas = new Schemas();

    private OpenApi() {}

    static byte[] describe(List<Operation> operations) throws IOException {
        JsonMapper json = new JsonMapper();
        ObjectNode document;
        try (InputStream base = OpenApi.class.getResourceAsStream("openapi-base.yaml")) {
            document = json.valueToTree(new Load(LoadSettings.builder().build()).loadFromInputStream(base));
        }
        OpenApi api = new OpenApi();
        for (Operation operation : operations) {
            api.describe(
                    operation,
                    document.withObjectProperty("paths")
                            .withObjectProperty(operation.path())
                            .putObject(operation.verb().name().toLowerCase(Locale.ROOT)));
        }
        ObjectNode definitions =
                json.updateValue(document.withObject("/components/schemas"), api.schemas.definitions());
        Stream.of(Rejection.Code.values())
                .map(EnumNames::of)
                .forEach(definitions.withArray("/Problem/properties/code/enum")::add);
        splitEventByData(definitions);
        return Codec.show(document);
    }

    private void describe(Operation operation, ObjectNode node) {
        Route route = operation.route();
        node.put("operationId", operation.method().getName())
                .put("summary", route.summary())
                .putArray("tags")
                .add(operation.tag());
        node.put(
                "description",
                route.access()
                                .scope()
                                .map(scope -> "Needs the scope `" + EnumNames.of(scope) + "`.")
                                .orElse("Needs a partner's key.")
                        + (operation.has(Route.Option.ACROSS_MERCHANTS)
                                ? " With a partner's key and no `Wasl-Merchant`, it covers all its merchants."
                                : ""));
        addParameters(operation, node.putArray("parameters"));
        Class<?> body = operation.body();
        if (body == InputStream.class) {
            content(node.putObject("requestBody").put("required", true), "application/octet-stream")
                    .putObject("schema")
                    .put("type", "string")
                    .put("format", "binary");
        } else if (body != null) {
            boolean required = Stream.of(body.getRecordComponents()).anyMatch(Components::isRequired);
            content(node.putObject("requestBody").put("required", required), "application/json")
                    .set(
                            "schema",
                            operation.verb().equals(HandlerType.PATCH) ? schemas.patch(body) : schemas.body(body));
        }
        ObjectNode responses = node.putObject("responses");
        ObjectNode success = responses
                .putObject(Integer.toString(route.status()))
                .put("description", route.status() == 202 ? "Committed, before any gateway is called." : "Success.");
        content(success, "application/json")
                .set("schema", schemas.answer(answerOf(operation.method().getGenericReturnType())));
        if (operation.has(Route.Option.TEXT)) {
            content(success, "text/plain").putObject("schema").put("type", "string");
        }
        if (operation.has(Route.Option.SPREADSHEET)) {
            content(success, Spreadsheet.XLSX_TYPE)
                    .putObject("schema")
                    .put("type", "string")
                    .put("format", "binary");
            content(success, "text/csv")
                    .putObject("schema")
                    .put("type", "string")
                    .put("description", "In major units.");
        }
        Map<Integer, String> errors = new TreeMap<>(Map.of(
                400,
                "Malformed",
                401,
                "Unauthorized",
                403,
                "Forbidden",
                429,
                "TooManyRequests",
                404,
                "NotFound",
                422,
                "Invalid",
                500,
                "Internal",
                503,
                "Overloaded"));
        errors.putAll(operation.writes() ? Map.of(409, "Conflict", 413, "TooLarge") : Map.of());
        errors.forEach(
                (status, name) -> responses.putObject(status.toString()).put("$ref", "#/components/responses/" + name));
    }

    private void addParameters(Operation operation, ArrayNode parameters) {
        PATH_PARAMETER
                .matcher(operation.path())
                .results()
                .forEach(name -> add(parameters, name.group(1), "path", true)
                        .putObject("schema")
                        .put("type", "string"));
        if (operation.query() != null) {
            JsonNode properties = schemas.query(operation.query()).path("properties");
            for (RecordComponent component : operation.query().getRecordComponents()) {
                String name = Components.nameOf(component);
                add(parameters, name, "query", Components.isRequired(component)).set("schema", properties.get(name));
            }
        }
        List<String> shared = new ArrayList<>(operation.paged() ? List.of("limit", "after") : List.of());
        if (operation.route().access() != Access.PARTNER) {
            shared.add("merchant");
        }
        if (operation.writes()) {
            shared.add(operation.has(Route.Option.KEY_REQUIRED) ? "requiredIdempotencyKey" : "idempotencyKey");
        }
        if (operation.has(Route.Option.WAITS)) {
            shared.add("prefer");
        }
        shared.forEach(name -> parameters.addObject().put("$ref", "#/components/parameters/" + name));
    }

    private static Type answerOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type inner = generic.getActualTypeArguments()[0];
            if (generic.getRawType() == Route.Response.class) {
                return answerOf(inner);
            }
            if (generic.getRawType() == StreamedPage.class) {
                return new TypeResolver().resolve(Page.class, answerOf(inner));
            }
        }
        return type == Payments.Created.class || type == PaymentProceeds.Proceeds.class
                ? PaymentView.class
                : type == Orders.Created.class ? OrderView.class : type;
    }

    /** An event's type decides what its data is, so each kind of data has its own schema. */
    private static void splitEventByData(ObjectNode definitions) {
        ObjectNode event = definitions.withObjectProperty("Event");
        ObjectNode union = definitions.putObject("Event");
        ArrayNode variants = union.putArray("oneOf");
        ObjectNode byType =
                union.putObject("discriminator").put("propertyName", "type").putObject("mapping");
        for (String type : EventType.PUBLISHED) {
            String data = switch (type.substring(0, type.indexOf('.'))) {
                case "order" -> "Order";
                case "refund" -> "Refund";
                case "case" -> "Case";
                default -> "Payment";
            };
            String name = data + "Event";
            if (definitions.putIfAbsent(name, event.deepCopy()) == null) {
                definitions
                        .withObject("/" + name + "/properties")
                        .putObject("data")
                        .put("$ref", "#/components/schemas/" + data);
                variants.addObject().put("$ref", "#/components/schemas/" + name);
            }
            definitions.withArray("/" + name + "/properties/type/enum").add(type);
            byType.put(type, "#/components/schemas/" + name);
        }
    }

    private static ObjectNode add(ArrayNode parameters, String name, String in, boolean required) {
        return parameters.addObject().put("name", name).put("in", in).put("required", required);
    }

    private static ObjectNode content(ObjectNode parent, String mediaType) {
        return parent.withObjectProperty("content").putObject(mediaType);
    }
}
