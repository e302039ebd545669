@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.statement.ColumnForm
@import dev.wasl.server.statement.Column
@import java.util.List
@param ConsoleView view
@param String section
@param ColumnForm form
@template.console.part.frame(view = view, section = section, title = view.text("columns"), body = @`
<div class="heading"><div><h1>${view.text("columns")}</h1><p class="muted">${view.text("columns.about")}</p></div></div>
<section class="card preview" tabindex="0" aria-label="${view.text("columns.preview")}">
  <table>
    <thead><tr>@for(String name : form.preview().header())<th><bdi>${name}</bdi></th>@endfor</tr></thead>
    <tbody>
      @for(List<String> row : form.preview().rows())
        <tr>@for(String cell : row)<td><bdi>${cell}</bdi></td>@endfor</tr>
      @endfor
    </tbody>
  </table>
</section>
<form class="card form" method="post">
  @template.console.part.guard(view = view)
  <div class="pair">
    @for(Column column : form.chosen().keySet())
      !{String ofBank = "column.bank." + EnumNames.of(column);}
      <label>${section.equals("payouts") && view.messages().has(ofBank) ? view.text(ofBank) : view.name("column", column)}
        <select name="${ColumnForm.fieldOf(column)}" required="${ColumnForm.isRequired(column)}">
          <option value="">${view.text(ColumnForm.isRequired(column) ? "columns.choose" : "columns.none")}</option>
          @for(String name : form.preview().header())<option value="${name}" selected="${name.equals(form.chosen().get(column))}">${name}</option>@endfor
        </select>
      </label>
    @endfor
    <label>${view.text("columns.currency")}<input name="fixed_currency" dir="ltr" maxlength="3" placeholder="EGP" value="${view.value("fixed_currency")}"></label>
    @for(String[] choice : new String[][] {{"date_order", "day_first", "month_first"}, {"decimal_mark", "point", "comma"}})
      <label>${view.text("columns." + choice[0])}
        <select name="${choice[0]}">
          <option value="">${view.text("columns.as_shown")}</option>
          @for(String each : List.of(choice[1], choice[2]))<option value="${each}" selected="${each.equals(view.value(choice[0]))}">${view.text("columns." + each)}</option>@endfor
        </select>
      </label>
    @endfor
  </div>
  @if(!form.meanings().isEmpty())
    <h2>${view.text("columns.types")}</h2>
    <div class="pair">
      @for(int i = 0; i < form.meanings().size(); i++)
        !{String word = form.preview().typeWords().get(i);}
        <label><bdi>${word}</bdi>
          <select name="${ColumnForm.fieldOf(word)}" data-word="${word}">
            <option value="">${view.text("columns.choose")}</option>
            @for(String meaning : ColumnForm.MEANINGS)<option value="${meaning}" selected="${meaning.equals(form.meanings().get(i))}">${view.name("movement", meaning)}</option>@endfor
          </select>
        </label>
      @endfor
    </div>
  @endif
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("columns.confirm")}</button>
    <a class="button" href="${view.link("/" + section + "/upload")}">${view.text("back")}</a>
  </div>
</form>
`)
