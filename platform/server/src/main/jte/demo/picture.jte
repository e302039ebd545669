@import dev.wasl.server.demo.Product
@param Product product
<svg class="picture" viewBox="0 0 200 150" aria-hidden="true">
  <rect width="200" height="150" fill="${product == Product.CARDAMOM ? "#e3eee4" : product == Product.HARAR ? "#f6e8da" : "#e6ebf1"}"/>
  <ellipse cx="100" cy="129" rx="46" ry="4" fill="#14212b" opacity=".1"/>
  @if(product == Product.KANAKA)
    <path d="m118 66 50-26" stroke="#5a3a26" stroke-width="7" stroke-linecap="round"/>
    <path d="M62 52h62l-7 22 11 46a6 6 0 0 1-6 8H70a6 6 0 0 1-6-8l11-46z" fill="#c8743f"/>
    <path d="M75 74h42l1.5 7h-45zM67 108h58l1 4H66z" fill="#a3552a"/>
    <path d="M87 42c-5-7 5-9 0-17M101 42c-5-7 5-9 0-17" fill="none" stroke="#a9b6c3" stroke-width="2.5" stroke-linecap="round"/>
  @else
    !{var colour = product == Product.CARDAMOM ? "#1f5f4c" : "#8f3f24";}
    <path d="M70 24h60v12l6 14v73a5 5 0 0 1-5 5H69a5 5 0 0 1-5-5V50l6-14z" fill="${colour}"/>
    <path d="M70 24h60v10H70z" fill="#000" opacity=".22"/>
    <rect x="76" y="60" width="48" height="52" rx="3" fill="#fffaf1"/>
    <ellipse cx="100" cy="79" rx="8" ry="11" fill="${colour}" transform="rotate(30 100 79)"/>
    <path d="M105 70c-8 4-2 13-10 18" fill="none" stroke="#fffaf1" stroke-width="1.6"/>
    <path d="M86 98h28M91 104h18" stroke="${colour}" stroke-width="2" stroke-linecap="round" opacity=".55"/>
  @endif
</svg>
