package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.READ;
import static dev.wasl.server.api.Route.Option.KEY_REQUIRED;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Payout;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.payouts.BankStatementResult;
import dev.wasl.core.payouts.GatewayBalances;
import dev.wasl.core.payouts.NewPayout;
import dev.wasl.core.payouts.PayoutQueries;
import dev.wasl.core.payouts.PayoutView;
import dev.wasl.core.payouts.Payouts;
import dev.wasl.core.reconciliation.SavedLayouts;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.statement.StatementFormat;
import dev.wasl.server.web.StatementUploads;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From gateway to bank. None of these routes sends money: they record what a gateway or a bank did. */
@Route.Tag("Payouts")
public record PayoutRoutes(Payouts payouts, StatementUploads uploads, Environment environment) {
    record PayoutFilter(@Nullable String provider, Payout.@Nullable Status status) {}

    record NewDeposit(
            @Schema(description = "Your name for the bank account; `main` if left out.") @Nullable
            String bank,

            @Schema(format = "date", description = "Today if left out.") @Nullable
            String date) {}

    record PayoutFailure(
            @Schema(format = "date", description = "Today if left out.") @Nullable
            String date,

            @Nullable String reason) {}

    record PayoutCancellation(@Nullable String reason) {}

    record BankAccount(@Nullable String bank, @Nullable String currency) {}

    record BalanceDay(@Nullable LocalDate date) {}

    record GatewayBalanceList(LocalDate date, List<GatewayBalances.GatewayBalance> data) {}

    @Route(
            value = "POST /payouts",
            access = ADMIN,
            summary = "Record a payout by hand",
            status = 201,
            options = KEY_REQUIRED)
    PayoutView createPayout(ApiRequest request, NewPayout body) {
        return payouts.create(request.merchant(), body, request.caller());
    }

    @Route(value = "GET /payouts", access = READ, summary = "List payouts, newest first")
    Page<PayoutView> listPayouts(ApiRequest request, @Query PayoutFilter filter, Page.Request page) {
        return payouts.queries().list(request.merchantId(), filter.provider(), filter.status(), page);
    }

    @Route(value = "GET /payouts/{id}", access = READ, summary = "Get a payout, with what it paid for")
    PayoutView getPayout(ApiRequest request) {
        return payouts.queries().get(request.merchantId(), request.path("id"));
    }

    @Route(value = "GET /payouts/{id}/lines", access = READ, summary = "List the transactions that a payout paid for")
    Page<PayoutQueries.PayoutLine> listPayoutLines(ApiRequest request, Page.Request page) {
        return payouts.queries().lines(request.merchantId(), request.path("id"), page);
    }

    @Route(value = "POST /payouts/{id}/deposit", access = ADMIN, summary = "Record that a payout reached the bank")
    PayoutView depositPayout(ApiRequest request, NewDeposit body) {
        return payouts.deposit(
                request.merchant(),
                request.path("id"),
                body.bank(),
                Fields.optionalDate("date", body.date()),
                request.caller());
    }

    @Route(value = "POST /payouts/{id}/fail", access = ADMIN, summary = "Record that a payout went back to the gateway")
    PayoutView failPayout(ApiRequest request, PayoutFailure body) {
        return payouts.fail(
                request.merchant(),
                request.path("id"),
                Fields.optionalDate("date", body.date()),
                body.reason(),
                request.caller());
    }

    @Route(value = "POST /payouts/{id}/cancel", access = ADMIN, summary = "Undo a payout that was booked by mistake")
    PayoutView cancelPayout(ApiRequest request, PayoutCancellation body) {
        return payouts.cancel(request.merchant(), request.path("id"), body.reason(), request.caller());
    }

    @Route(
            value = "POST /bank-statements",
            access = ADMIN,
            summary = "Tick off the payouts that a bank's CSV or XLSX statement shows")
    BankStatementResult uploadBankStatement(ApiRequest request, @Query BankAccount account, InputStream file) {
        StatementUploads.requireFile(request.http());
        List<StatementFormat> formats = uploads.formats().of(request.merchant(), SavedLayouts.BANK);
        return uploads.receive(
                request.merchantId(),
                file,
                upload -> uploads.tickOff(
                        request.merchant(),
                        account.bank(),
                        account.currency(),
                        upload,
                        formats,
                        request.caller().actor()));
    }

    @Route(
            value = "GET /gateway-balances",
            access = READ,
            summary = "See what each gateway owes at the end of a day, and since when")
    GatewayBalanceList listGatewayBalances(ApiRequest request, @Query BalanceDay day) {
        LocalDate date = requireNonNullElse(
                day.date(),
                LocalDate.ofInstant(environment.now(), request.merchant().zone()));
        return new GatewayBalanceList(date, payouts.balances().on(request.merchant(), date));
    }
}
