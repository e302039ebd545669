@param String way
<svg viewBox="0 0 24 24" aria-hidden="true">
  @if(way.equals("card"))
    <rect x="2.5" y="5" width="19" height="14" rx="2.5"/><path d="M2.5 10h19M6 15h4"/>
  @elseif(way.equals("mobile_wallet"))
    <rect x="6.5" y="2.5" width="11" height="19" rx="2.5"/><path d="M11 18h2"/>
  @else
    <path d="M5.5 3h13v18l-3.25-2L12 21l-3.25-2-3.25 2zM9 8h6M9 12h6"/>
  @endif
</svg>
