@import dev.wasl.core.payments.Choice
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.payer.ChooserPage
@import java.util.Optional
@param ChooserPage page
@param Optional<Choice> failed
!{var messages = page.messages();}
!{var state = EnumNames.of(page.state());}
!{var here = page.path(page.language());}
!{var open = !page.choices().isEmpty();}
!{var shop = page.shop().orElse(null);}
@template.chooser.layout(page = page, title = messages.get(state + ".title"), head = @`
  @if(!open && page.receipt().isEmpty())
    @template.live(root = page.urls().root(), url = here, state = state, seconds = 60)
  @endif
`, lead = @`
  <section class="lead" id="${state}">
    @if(open)
      <p class="amount">${page.amount()}</p>
    @else
      @template.sign(kind = page.receipt().isPresent() ? "good" : "warn")
    @endif
    <h1>${messages.get(state + ".title")}</h1>
    @if(failed.isPresent())
      <p class="alert" role="alert" id="failed">${messages.get("failed", page.nameOf(failed.get()))}</p>
    @elseif(page.state() != ChooserPage.State.OPEN)
      <p class="muted">${messages.get(state + ".text")}</p>
    @endif
    @if(open && page.spec().terms().hold())
      <p class="note" id="hold">${messages.get("hold")}</p>
    @endif
    @if(open && page.spec().terms().save())
      <p class="note" id="saving">${page.common().get("saving.text")}</p>
    @endif
    @for(var earlier : page.earlier())
      <p class="note">${earlier.text()} <a href="${earlier.path()}">${earlier.link()}</a></p>
    @endfor
    @if(open)
      <form class="ways" method="post" action="${here}">
        @for(var choice : page.choices())
          <button class="button" name="way" value="${choice.way()}">
            @template.chooser.icon(way = choice.way())
            <span>
              <bdi>${page.nameOf(choice)}</bdi>
              @if(choice.isDown())
                <small class="down">${messages.get("way_down")}</small>
              @elseif(messages.has("hint." + choice.way()))
                <small>${messages.get("hint." + choice.way())}</small>
              @endif
            </span>
          </button>
        @endfor
      </form>
    @elseif(page.receipt().isPresent())
      <a class="button primary" id="receipt" href="${page.receipt().get()}">${messages.get(shop == null ? "see_payment" : "to_shop")}</a>
    @else
      @if(shop != null)<a class="button primary" id="shop" href="${shop}">${page.common().get("back_to_shop")}</a>@endif
      <a class="button" id="check" href="${here}">${page.common().get("check_again")}</a>
    @endif
  </section>
`, exit = shop == null || !open ? null : @`<a id="shop" href="${shop}">${page.common().get("back_to_shop")}</a>`)
