@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.settings.WayPages
@import dev.wasl.server.page.Messages
@import java.util.List
@param ConsoleView view
@param List<WayPages.Way> ways
!{Messages chooser = new Messages("chooser", view.messages().language());}
!{boolean automatic = view.merchant().ways().isEmpty();}
@template.console.settings.frame(view = view, tab = "ways", title = view.text("ways"), body = @`
  <div class="heading"><div><h1>${view.text("ways")}</h1><p class="muted">${view.text("ways.about")} ${view.text(automatic ? "ways.automatic" : "ways.custom")}</p></div></div>
  @if(ways.isEmpty())
    <p class="card empty">${view.text("accounts.none")}</p>
  @else
    <form class="ways" method="post">
      @template.console.part.guard(view = view)
      @for(int i = 0; i < ways.size(); i++)
        !{WayPages.Way way = ways.get(i);}
        <div class="card form">
          <fieldset>
            <legend><h2>${chooser.has("way." + way.name()) ? chooser.get("way." + way.name()) : view.provider(way.name())}</h2></legend>
            <label class="number">${view.text("ways.place")}<input name="${way.input("place")}" dir="ltr" inputmode="numeric" maxlength="6" value="${view.typed(way.input("place"), i + 1)}"></label>
            <label>${view.text("ways.by")}
              <select name="${way.input("by")}">
                @for(String by : List.of("order", "share"))<option value="${by}" selected="${by.equals(view.typed(way.input("by"), way.byShare() ? "share" : "order"))}">${view.text("ways.by." + by)}</option>@endfor
              </select>
            </label>
            @for(var account : way.numbers().entrySet())
              !{String input = way.input("account." + account.getKey());}
              <label class="number"><span><bdi>${view.provider(account.getKey())}</bdi></span><input name="${input}" dir="ltr" inputmode="numeric" maxlength="6" value="${view.typed(input, account.getValue())}"></label>
            @endfor
          </fieldset>
        </div>
      @endfor
      <div class="buttons">
        <button class="button primary" id="confirm">${view.text("save")}</button>
        @if(!automatic)<button class="button" id="automatic" name="automatic" value="1">${view.text("ways.reset")}</button>@endif
      </div>
    </form>
  @endif
`)
