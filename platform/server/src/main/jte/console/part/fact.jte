@import gg.jte.Content
@param String label
@param Object value
@param boolean code = false
@if(value != null)
  <div>
    <dt>${label}</dt>
    <dd>@if(value instanceof Content content)${content}@elseif(code)<code>${value.toString()}</code>@else<bdi>${value.toString()}</bdi>@endif</dd>
  </div>
@endif
