package dev.wasl.server.api;

import dev.wasl.core.support.Page;
import dev.wasl.server.web.Problem;
import dev.wasl.server.web.Replies;
import io.javalin.http.HandlerType;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Route} and what its method's signature declares. */
record Operation(
        Object owner,
        Method method,
        Route route,
        HandlerType verb,
        String path,
        List<Class<?>> parameters,
        @Nullable Class<?> query,
        @Nullable Class<?> body) {
    record NoBody() {}

    static Operation of(Object owner, Method method) {
        Route route = method.getAnnotation(Route.class);
        String[] line = route.value().split(" ", 2);
        Class<?> query = null;
        Class<?> body = null;
        for (Parameter parameter : method.getParameters()) {
            if (parameter.isAnnotationPresent(Route.Query.class)) {
                query = parameter.getType();
            } else if (parameter.getType() != ApiRequest.class && parameter.getType() != Page.Request.class) {
                body = parameter.getType();
            }
        }
        return new Operation(
                owner,
                method,
                route,
                HandlerType.findOrCreate(line[0]),
                "/v1" + line[1],
                List.of(method.getParameterTypes()),
                query,
                body);
    }

    boolean writes() {
        return !verb.equals(HandlerType.GET);
    }

    String tag() {
        return route.tag().isEmpty()
                ? owner.getClass().getAnnotation(Route.Tag.class).value()
                : route.tag();
    }

    boolean paged() {
        return parameters.contains(Page.Request.class);
    }

    boolean has(Route.Option option) {
        return List.of(route.options()).contains(option);
    }

    void handle(ApiRequest request) throws Exception {
        Map<Class<?>, Object> arguments = new HashMap<>(Map.of(ApiRequest.class, request));
        if (query != null || paged()) {
            QueryParameters given = new QueryParameters(request, query, paged());
            arguments.put(Page.Request.class, given.page());
            if (query != null) {
                arguments.put(query, given.as(query));
            }
        }
        if (body == InputStream.class) {
            arguments.put(body, request.http().bodyInputStream());
        } else if (writes()) {
            Class<?> type = body == null ? NoBody.class : body;
            arguments.put(type, request.readBody(type));
        }
        if (has(Route.Option.KEY_REQUIRED) && request.caller().idempotency() == null) {
            throw new Problem(
                    400,
                    "idempotency_key_required",
                    "this request needs an Idempotency-Key header, so that a retry cannot pay twice");
        }
        Object answer;
        try {
            answer =
                    method.invoke(owner, parameters.stream().map(arguments::get).toArray());
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
        if (answer instanceof Route.Response<?> response) {
            response.send(route.status());
        } else {
            Replies.json(request.http(), route.status(), answer);
        }
    }
}
