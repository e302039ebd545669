@import dev.wasl.core.ledger.Summary
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param String title
@param List<Summary.Row> rows
!{List<String> columns = List.of("gross", "held", "refunds", "fees", "disputes", "net", "payouts");}
<section class="card scrolls" tabindex="0" aria-label="${title}">
  <h2>${title}</h2>
  <table class="stacks">
    <thead><tr><th>${view.text("provider")}</th>@for(String column : columns)<th class="amount">${view.text("report." + column)}</th>@endfor</tr></thead>
    <tbody>
      @for(Summary.Row row : rows)
        !{long[] amounts = {row.gross(), row.held(), row.refunds(), row.fees(), row.disputes(), row.net(), row.payouts()};}
        <tr class="${row.provider() == null ? "total" : null}">
          <td class="long strong">
            @if(row.period() != null)<bdi class="muted period" dir="ltr">${row.period()}</bdi>@endif
            ${row.provider() == null ? view.text("reports.total") : view.provider(row.provider())}
            @if(row.simulated())<span class="badge">${view.text("providers.simulated")}</span>@endif
          </td>
          @for(int i = 0; i < amounts.length; i++)
            <td class="amount ${columns.get(i).equals("net") ? "strong" : amounts[i] == 0 ? "muted" : ""}" data-label="${view.text("report." + columns.get(i))}">
              ${view.money(amounts[i], row.currency())}
              @if(columns.get(i).equals("fees") && row.feeTax() != 0)<small>${view.text("report.fee_tax", view.money(row.feeTax(), row.currency()))}</small>@endif
            </td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
</section>
