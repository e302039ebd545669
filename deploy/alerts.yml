# Example Prometheus rules. They assume a scrape job called "wasl"; docs/operations.md describes each metric.
groups:
  - name: wasl
    rules:
      - alert: WaslDown
        expr: up{job="wasl"} == 0 or wasl_database_up == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} is down, or cannot reach its database"}

      - alert: WaslCaseOpened
        expr: sum by (kind) (increase(wasl_cases_opened_total[10m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "A {{ $labels.kind }} case needs a person"}

      - alert: WaslConfigurationHeldBack
        expr: max(wasl_configuration_faults) > 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "A mistake holds back an edit or a part of a merchant's configuration; run wasl check"}

      - alert: WaslMoneyWaiting
        expr: max by (kind) (wasl_cases_open{kind=~"mismatch|surplus|refund_failed|unknown_outcome"}) > 0
        for: 1d
        labels: {severity: page}
        annotations: {summary: "Cases of kind {{ $labels.kind }} have been open for a day"}

      - alert: WaslNoticesUnverified
        expr: |
          sum by (provider) (rate(wasl_notices_total{result="unverified"}[15m]))
            / sum by (provider) (rate(wasl_notices_total[15m])) > 0.5
        for: 15m
        labels: {severity: page}
        annotations: {summary: "Most {{ $labels.provider }} notices have a bad signature; was its secret changed?"}

      - alert: WaslRefusingRequests
        expr: |
          sum(rate(wasl_http_request_duration_seconds_count{status=~"5.."}[5m])) > 0.1
            or sum(rate(wasl_http_refused_total{status="503"}[5m])) > 0.1
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Wasl is failing or shedding requests"}

      - alert: WaslNoticesSlow
        expr: |
          histogram_quantile(0.99,
            sum by (le) (rate(wasl_http_request_duration_seconds_bucket{route=~"/webhooks/.*"}[5m]))) > 1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "One notice in a hundred takes over a second"}

      - alert: WaslLaneBehind
        expr: max by (lane) (wasl_lane_age_seconds{lane=~"checkouts|calls|deliveries"}) > 120
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Jobs in {{ $labels.lane }} lanes wait more than two minutes"}

      - alert: WaslGatewayFailing
        expr: |
          sum by (provider) (rate(wasl_gateway_calls_total{outcome=~"unknown|try_later"}[10m]))
            / sum by (provider) (rate(wasl_gateway_calls_total[10m])) > 0.2
        for: 10m
        labels: {severity: page}
        annotations: {summary: "Over a fifth of the calls to {{ $labels.provider }} get no clear answer"}

      - alert: WaslDeliveriesFailing
        expr: sum(rate(wasl_deliveries_total{outcome!="delivered"}[15m])) / sum(rate(wasl_deliveries_total[15m])) > 0.2
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "Endpoints are not taking events"}
