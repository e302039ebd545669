@param String kind
<div class="sign ${kind}" aria-hidden="true">
  @if(!kind.equals("wait"))
    <svg viewBox="0 0 24 24">
      @if(kind.equals("good"))
        <path d="m5 12.5 4.5 4.5L19 7.5"/>
      @elseif(kind.equals("bad"))
        <path d="m7 7 10 10M17 7 7 17"/>
      @elseif(kind.equals("back"))
        <path d="M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3"/>
      @else
        <path d="M12 6v8M12 18.2v.1"/>
      @endif
    </svg>
  @endif
</div>
