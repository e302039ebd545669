# What no route or record declares. OpenApi.java adds the paths under /v1 and the other schemas.
openapi: 3.1.0
info:
  title: Wasl
  version: 0.1.0
  description: Create a payment, and later get one signed `payment.paid`. Requests with unknown fields are refused; answers may gain fields.
servers: [{url: .}]
security: [{apiKey: []}]
paths:
  /webhooks/{provider}:
    parameters: [&provider {name: provider, in: path, required: true, schema: {type: string}}]
    post:
      {operationId: receiveNotice, tags: [Gateways], summary: Take a gateway's signed notice, security: [], responses: &notice {
        "200": {description: Committed., content: {
          application/json: {schema: {type: object, required: [result], properties: {result: {type: string, enum: [applied, repeat, parked, ignored, unreadable]}}}},
          text/plain: {schema: {type: string, description: Where the gateway expects words of its own.}}}},
        "400": {$ref: "#/components/responses/Malformed"},
        "401": {$ref: "#/components/responses/Unauthorized"},
        "404": {$ref: "#/components/responses/NotFound"},
        "413": {$ref: "#/components/responses/TooLarge"},
        "503": {$ref: "#/components/responses/Overloaded"}}}
  /webhooks/{provider}/{merchant}:
    parameters: [*provider, {name: merchant, in: path, required: true, schema: {type: string}}]
    post: {operationId: receiveMerchantNotice, tags: [Gateways], summary: Take a gateway's signed notice for one merchant, security: [], responses: *notice}
  /healthz:
    get: {operationId: checkHealth, tags: [Health], summary: Whether the process serves, security: [], responses: {
      "200": {description: It does., content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string, enum: [ok]}}}}}}}}
  /readyz:
    get: {operationId: checkReadiness, tags: [Health], summary: Whether it can commit to the database, security: [], responses: {
      "200": {description: It can., content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string, enum: [ready]}}}}}},
      "503": {$ref: "#/components/responses/Overloaded"}}}
webhooks:
  event:
    post:
      operationId: deliverEvent
      summary: An event, signed per Standard Webhooks, at least once and maybe out of order
      security: []
      parameters:
        - {name: webhook-id, in: header, required: true, schema: {type: string}}
        - {name: webhook-timestamp, in: header, required: true, schema: {type: string}}
        - {name: webhook-signature, in: header, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Event"}}}}
      responses:
        2XX: {description: Taken.}
        "410": {description: "Wasl gives up on the event at once, and opens a case."}
        default: {description: "Wasl tries again, ten times in all."}
components:
  securitySchemes: {apiKey: {type: http, scheme: bearer}}
  parameters:
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
    after: {name: after, in: query, description: "A page's `next`, or the id of an item.", schema: {type: string}}
    merchant: {name: Wasl-Merchant, in: header, description: "With a partner's key, the merchant to act for.", schema: {type: string}}
    idempotencyKey: {name: Idempotency-Key, in: header, description: A repeat gets the first 2xx answer., schema: &key {type: string, minLength: 1, maxLength: 255}}
    requiredIdempotencyKey: {name: Idempotency-Key, in: header, required: true, description: "Required, so that a retry cannot pay twice.", schema: *key}
    prefer: {name: Prefer, in: header, description: "`wait=N` holds the answer for at most N seconds (30 at most), until `action` is ready or the checkout has failed.", schema: {type: string, examples: [wait=10]}}
  responses:
    Malformed: {description: "`malformed`, `idempotency_key_required` or `merchant_required`.", content: &problem {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}}
    Unauthorized: {description: "`unauthorized`.", content: *problem}
    Forbidden: {description: "`forbidden`: the key is valid, but not for this.", content: *problem}
    TooManyRequests: {description: "`too_many_requests`: the key is wrong, as were many from this address.", content: *problem, headers: &retry {Retry-After: {description: Seconds., schema: {type: integer}}}}
    NotFound: {description: "`not_found`. Another merchant's ids are not found either.", content: *problem}
    Conflict: {description: "`order_paid`, `invalid_state`, `insufficient_funds`, `reference_taken`, `already_exists`, `merchant_suspended` or `restore_unresolved`.", content: *problem}
    TooLarge: {description: "`too_large`.", content: *problem}
    Invalid: {description: "`invalid_field`, `idempotency_conflict` or `refund_too_large`.", content: *problem}
    Internal: {description: "`internal`: a defect, which Wasl has logged.", content: *problem}
    Overloaded: {description: "`overloaded`. Try again, with the same idempotency key.", content: *problem, headers: *retry}
  schemas:
    Problem:
      type: object
      required: [title, status, code, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        # The codes of Rejection are added to these.
        code: {type: string, enum: [malformed, idempotency_key_required, merchant_required, unauthorized, forbidden, too_many_requests, method_not_allowed, too_large, timeout, invalid_field, internal]}
        detail: {type: string}
        field: {type: string, description: With `invalid_field`.}
        fields: {type: array, items: {type: string}, description: "`field`, and every other one that is missing."}
    # These are merged with the generated schemas of the same names.
    NewPayment: {examples: [{provider: stripe, order: A-1001, amount: 15000, currency: EGP, return_url: "https://shop.example.com/thanks"}]}
    Payment:
      properties:
        reused: {type: boolean, description: "Only in the answer to creating a payment: whether it is an earlier one."}
        fee: {type: [integer, "null"], format: int64, description: "Only when a payment is read or listed, as are the next three. With its tax; null until reconciliation has booked one."}
        fee_currency: {type: [string, "null"]}
        net: {type: [integer, "null"], format: int64, description: "Its charges less refunds, disputes and the fee. Null without a fee in their currency."}
        payout: {type: [string, "null"], description: "The id of the payout that its gateway listed it in."}
    Order: {properties: {reused: {type: boolean, description: "Only in the answer to creating an order: whether it was open on the same terms already."}}}
