package dev.wasl.server.api;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.swagger2.Swagger2Module;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.privacy.Erasures;
import dev.wasl.core.reconciliation.Run;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.support.Amount;
import dev.wasl.core.support.Page;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Reports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON Schemas from records. An answer has every field, null or not; a request leaves out what is {@code @Nullable}. */
final class Schemas {
    /** Types whose Java names would mean little to a client. */
    private static final Map<Class<?>, String> NAMES = Map.of(
            Checkouts.Customer.class,
            "Customer",
            Reports.Kind.class,
            "TransactionType",
            RawNotice.Source.class,
            "NoticeSource",
            Erasures.Erased.class,
            "Erasure",
            Run.class,
            "Reconciliation",
            Wallets.Balances.class,
            "Wallet",
            Wallets.Line.class,
            "WalletEntry");

    private final Set<Class<?>> requests = new HashSet<>();
    private final Set<Class<?>> patches = new HashSet<>();
    private final SchemaBuilder named = new SchemaGenerator(config().build()).buildMultipleSchemaDefinitions();
    private final SchemaGenerator inline =
            new SchemaGenerator(config().with(Option.INLINE_ALL_SCHEMAS).build());

    /** The reference is empty until {@link #definitions} has run. */
    ObjectNode answer(Type type) {
        return named.createSchemaReference(type);
    }

    ObjectNode body(Class<?> type) {
        addRequest(type);
        return named.createSchemaReference(type);
    }

    /** In a patch, a null is a value that a client must be able to send. */
    ObjectNode patch(Class<?> type) {
        patches.add(type);
        return body(type);
    }

    ObjectNode query(Class<?> type) {
        addRequest(type);
        return inline.generateSchema(type);
    }

    ObjectNode definitions() {
        return named.collectDefinitions("components/schemas");
    }

    /** A record inside a request is a request too, so a client may leave out its optional fields. */
    private void addRequest(Type type) {
        if (type instanceof ParameterizedType generic) {
            Stream.of(generic.getActualTypeArguments()).forEach(this::addRequest);
        } else if (type instanceof Class<?> plain && plain.isRecord() && requests.add(plain)) {
            Stream.of(plain.getRecordComponents()).forEach(component -> addRequest(component.getGenericType()));
        }
    }

    private SchemaGeneratorConfigBuilder config() {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(
                        Option.DEFINITIONS_FOR_ALL_OBJECTS,
                        Option.INLINE_NULLABLE_SCHEMAS,
                        Option.EXTRA_OPEN_API_FORMAT_VALUES,
                        Option.ENUM_KEYWORD_FOR_SINGLE_VALUES)
                .without(Option.FLATTENED_ENUMS)
                .with(new Swagger2Module());
        config.forFields()
                .withPropertyNameOverrideResolver(field -> Components.nameOf(component(field)))
                .withNullableCheck(this::isNullable)
                .withInstanceAttributeOverride((schema, field, context) -> {
                    if (schema.has("enum") && isNullable(field)) {
                        schema.withArrayProperty("enum").addNull();
                    }
                })
                .withRequiredCheck(field -> !inRequest(field) || Components.isRequired(component(field)))
                .withTargetTypeOverridesResolver(this::describedAs)
                .withDescriptionResolver(field ->
                        isQueryTime(field) ? "An RFC 3339 time, or a date in the merchant's time zone." : null);
        config.forTypesInGeneral()
                .withPropertySorter((unusedFirst, unusedSecond) -> 0) // Keeps the order of the record.
                .withDefinitionNamingStrategy((key, context) -> nameOf(key.getType()))
                .withCustomDefinitionProvider(Schemas::custom)
                .withAdditionalPropertiesResolver(
                        scope -> isRequest(scope.getType().getErasedType())
                                        && !isOpen(scope.getType().getErasedType())
                                ? Void.class
                                : null)
                .withTypeAttributeOverride((schema, scope, context) -> {
                    if (isOpen(scope.getType().getErasedType())) {
                        schema.put("additionalProperties", true);
                    }
                })
                .withSubtypeResolver((type, context) ->
                        type.isInterface() && type.getErasedType().isSealed()
                                ? Stream.of(type.getErasedType().getPermittedSubclasses())
                                        .map(context.getTypeContext()::resolve)
                                        .toList()
                                : null);
        return config;
    }

    private @Nullable List<ResolvedType> describedAs(FieldScope field) {
        if (field.getAnnotation(Amount.class) != null) {
            return List.of(field.getContext().resolve(Amount.class));
        }
        boolean text = field.getType().isInstanceOf(PaymentId.class) || isQueryTime(field);
        return text ? List.of(field.getContext().resolve(String.class)) : null;
    }

    private static @Nullable CustomDefinition custom(ResolvedType type, SchemaGenerationContext context) {
        Class<?> raw = type.getErasedType();
        ObjectNode schema = context.getGeneratorConfig().createObjectNode();
        if (raw == Map.class) {
            ResolvedType values = type.getTypeParameters().get(1);
            // Without an explicit true, TypeScript generators make a type that can hold nothing.
            schema.put("type", "object")
                    .set(
                            "additionalProperties",
                            values.getErasedType() == Object.class
                                    ? BooleanNode.TRUE
                                    : context.createDefinitionReference(values));
            return new CustomDefinition(schema, true);
        } else if (raw == Amount.class) {
            schema.put("type", "integer")
                    .put("format", "int64")
                    .put("minimum", 1)
                    .put("maximum", Money.MAX)
                    .put("description", "In ISO 4217 minor units: 15000 is 150.00 EGP.");
        } else if (raw == Currency.class) {
            schema.put("type", "string").put("pattern", "^[A-Z]{3}$").put("description", "An ISO 4217 code.");
        } else if (raw.isEnum()) {
            ArrayNode names = schema.put("type", "string").putArray("enum");
            Stream.of(raw.getFields())
                    .filter(field -> field.isEnumConstant()
                            && !(field.isAnnotationPresent(Schema.class)
                                    && field.getAnnotation(Schema.class).hidden()))
                    .forEach(constant -> names.add(constant.getName().toLowerCase(Locale.ROOT)));
        }
        return schema.isEmpty() ? null : new CustomDefinition(schema);
    }

    /** {@code Page<PaymentView>} is PaymentList, and a nested type of one word takes its owner's name: PaymentStatus. */
    private static String nameOf(ResolvedType type) {
        Class<?> raw = type.getErasedType();
        return raw == Page.class ? nameOf(type.getTypeParameters().get(0)) + "List" : nameOf(raw);
    }

    private static String nameOf(Class<?> type) {

        boolean qualified = type.isMemberClass() && type.getSimpleName().matches("[A-Z][a-z]+");
        return NAMES.getOrDefault(
                type,
                (qualified ? nameOf(type.getEnclosingClass()) : "")
                        + type.getSimpleName().replaceFirst("View$", ""));
    }

    /** Whether a request may have other fields than the record's. */
    private static boolean isOpen(Class<?> type) {
        return type.isAnnotationPresent(JsonIgnoreProperties.class);
    }

    private boolean isNullable(FieldScope field) {
        return !field.isFakeContainerItemScope()
                && (!inRequest(field)
                        || patches.contains(field.getDeclaringType().getErasedType()))
                && !Components.isRequired(component(field));
    }

    private boolean isQueryTime(FieldScope field) {
        return inRequest(field) && field.getDeclaredType().isInstanceOf(Instant.class);
    }

    private boolean inRequest(FieldScope field) {
        return isRequest(field.getDeclaringType().getErasedType());
    }

    private boolean isRequest(Class<?> type) {
        return requests.contains(type);
    }

    private static RecordComponent component(FieldScope field) {
        return Stream.of(field.getDeclaringType().getErasedType().getRecordComponents())
                .filter(component -> component.getName().equals(field.getDeclaredName()))
                .findFirst()
                .orElseThrow();
    }
}
