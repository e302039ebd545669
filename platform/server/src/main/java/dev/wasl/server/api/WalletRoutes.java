package dev.wasl.server.api;

import static dev.wasl.server.api.Access.ADMIN;
import static dev.wasl.server.api.Access.PAY;
import static dev.wasl.server.api.Access.READ;
import static dev.wasl.server.api.Route.Option.KEY_REQUIRED;
import static dev.wasl.server.api.Route.Option.SPREADSHEET;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.ledger.WalletChanges;
import dev.wasl.core.ledger.Wallets;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TimeRange;
import dev.wasl.server.api.Route.Query;
import dev.wasl.server.api.Route.Response;
import dev.wasl.server.export.Spreadsheets;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Route.Tag("Wallets")
public record WalletRoutes(Wallets wallets, WalletChanges changes) {
    record WalletFilter(
            @Schema(description = "The start of the wallets' names.") @Nullable
            String prefix) {}

    record StatementQuery(
            @Schema(description = "A date in the merchant's time zone, or an RFC 3339 time.") @Nullable
            String from,

            @Schema(description = "A date, which is included, or a time, which is not.") @Nullable
            String to,

            @Nullable Sort sort,
            @Nullable ReportFormat format) {}

    @Route(value = "GET /wallets", summary = "List wallets by name", access = READ)
    Page<Wallets.Balances> listWallets(ApiRequest request, @Query WalletFilter filter, Page.Request page) {
        return wallets.list(request.merchantId(), requireNonNullElse(filter.prefix(), ""), page);
    }

    @Route(value = "GET /wallets/{wallet}", summary = "Get a wallet's balances", access = READ)
    Wallets.Balances getWallet(ApiRequest request) {
        return wallets.balances(request.merchantId(), request.path("wallet"));
    }

    @Route(
            value = "GET /wallets/{wallet}/entries",
            summary = "List a wallet's entries",
            access = READ,
            options = SPREADSHEET)
    Response<Page<Wallets.Line>> listWalletEntries(ApiRequest request, @Query StatementQuery query, Page.Request page) {
        String wallet = request.path("wallet");
        TimeRange range =
                TimeRange.parse(query.from(), query.to(), request.merchant().zone());
        return ReportFormat.answer(
                request,
                query.format(),
                () -> wallets.entries(request.merchantId(), wallet, range, query.sort(), page),
                () -> Spreadsheets.walletStatement(wallets, request.merchant(), wallet, range));
    }

    @Route(
            value = "POST /transfers",
            summary = "Move money from one wallet to another",
            access = PAY,
            status = 201,
            options = KEY_REQUIRED)
    Response<WalletChanges.TransferView> createTransfer(ApiRequest request, WalletChanges.NewTransfer transfer) {
        return request.onCommit(changes.transfer(request.merchantId(), transfer, request.caller()));
    }

    @Route(
            value = "POST /wallets/{wallet}/adjustments",
            summary = "Add to a wallet or take from it, with a reason",
            access = ADMIN,
            status = 201,
            options = KEY_REQUIRED)
    Response<WalletChanges.AdjustmentView> createAdjustment(
            ApiRequest request, WalletChanges.NewAdjustment adjustment) {
        return request.onCommit(
                changes.adjust(request.merchantId(), request.path("wallet"), adjustment, request.caller()));
    }
}
