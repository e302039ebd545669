package dev.wasl.server.api;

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

    @Route(value = "GET /wallets", tag = "Wallets", summary = "List wallets by name", access = Access.READ)
    Page<Wallets.Balances> listWallets(ApiRequest request, @Query WalletFilter filter, Page.Request page) {
        return wallets.list(request.merchantId(), requireNonNullElse(filter.prefix(), ""), page);
    }

    @Route(value = "GET /wallets/{wallet}", tag = "Wallets", summary = "Get a wallet's balances", access = Access.READ)
    Wallets.Balances getWallet(ApiRequest request) {
        return wallets.balances(request.merchantId(), request.path("wallet"));
    }

    @Route(
            value = "GET /wallets/{wallet}/entries",
            tag = "Wallets",
            summary = "List a wallet's entries",
            access = Access.READ,
            options = Route.Option.SPREADSHEET)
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
            tag = "Wallets",
            summary = "Move money from one wallet to another",
            access = Access.PAY,
            status = 201,
            options = Route.Option.KEY_REQUIRED)
    Response<WalletChanges.TransferView> createTransfer(ApiRequest request, WalletChanges.NewTransfer transfer) {
        return request.onCommit(changes.transfer(request.merchantId(), transfer, request.caller()));
    }

    @Route(
            value = "POST /wallets/{wallet}/adjustments",
            tag = "Wallets",
            summary = "Add to a wallet or take from it, with a reason",
            access = Access.ADMIN,
            status = 201,
            options = Route.Option.KEY_REQUIRED)
    Response<WalletChanges.AdjustmentView> createAdjustment(
            ApiRequest request, WalletChanges.NewAdjustment adjustment) {
        return request.onCommit(
                changes.adjust(request.merchantId(), request.path("wallet"), adjustment, request.caller()));
    }
}
