@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.overview.Chart
@param ConsoleView view
@param Chart chart
<div class="chart" dir="ltr" role="img" aria-label="${view.text("overview.chart")}">
  <svg class="axis">
    @for(int line = 0; line <= Chart.LINES; line++)
      <text x="54" y="${chart.level(line) + 4}" text-anchor="end">${chart.label(line, view.messages())}</text>
    @endfor
  </svg>
  <svg class="plot">
    @for(int line = 0; line <= Chart.LINES; line++)
      <line x1="0" x2="100%" y1="${chart.level(line)}" y2="${chart.level(line)}"></line>
    @endfor
    @for(int i = 0; i < chart.days().size(); i++)
      !{Chart.Day day = chart.days().get(i);}
      <g>
        <title>${view.text("overview.bar", view.day(day.date(), "day"), view.money(day.in(), chart.currency()), view.money(day.out(), chart.currency()))}</title>
        <rect class="slot" x="${chart.across(i, 0)}" y="${Chart.TOP}" width="${chart.across(0, 1)}" height="${Chart.BASE - Chart.TOP}"></rect>
        <rect class="in" rx="2" x="${chart.across(i, .12)}" y="${Chart.BASE - chart.height(day.in())}" width="${chart.across(0, .48)}" height="${chart.height(day.in())}"></rect>
        <rect class="out" rx="2" x="${chart.across(i, .64)}" y="${Chart.BASE - chart.height(day.out())}" width="${chart.across(0, .24)}" height="${chart.height(day.out())}"></rect>
      </g>
      @if(chart.isLabelled(i))
        <text x="${chart.across(i, .5)}" y="${Chart.BASE + 20}" text-anchor="middle" direction="${view.messages().language().direction()}">${view.day(day.date(), "short")}</text>
      @endif
    @endfor
  </svg>
</div>
<details class="inset">
  <summary>${view.text("overview.table")}</summary>
  <table>
    <thead><tr><th>${view.text("day")}</th><th class="amount">${view.text("overview.in")}</th><th class="amount">${view.text("overview.out")}</th></tr></thead>
    <tbody>
      @for(Chart.Day day : chart.days())
        <tr><td>${view.day(day.date(), "short")}</td><td class="amount">${view.money(day.in(), chart.currency())}</td><td class="amount">${view.money(day.out(), chart.currency())}</td></tr>
      @endfor
    </tbody>
  </table>
</details>
