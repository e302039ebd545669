@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.Subject
@param ConsoleView view
@param Subject subject
<p class="details subject">
  @if(subject.payment() == null)
    <span><bdi>${subject.order().name().value()}</bdi></span>
  @else
    <span><a href="${view.linkAt(subject.merchant(), "/payments/" + subject.payment())}"><bdi>${subject.order().name().value()}</bdi></a></span>
    @if(subject.customer() != null)<span><bdi>${subject.customer()}</bdi></span>@endif
    <span>${view.provider(subject.provider())}</span>
  @endif
</p>
