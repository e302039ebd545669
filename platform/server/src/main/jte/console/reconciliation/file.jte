@import dev.wasl.server.web.Bodies
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param boolean required
<label>${view.text("upload.file", Bodies.MAX_UPLOAD_BYTES >> 20)}
  <input type="file" name="statement" accept=".csv,.xlsx,.txt,.tsv" required="${required}" data-max-bytes="${Bodies.MAX_UPLOAD_BYTES}" data-too-large="${view.text("file.too_large", Bodies.MAX_UPLOAD_BYTES >> 20)}">
  @if(!required)<small>${view.text("upload.optional")}</small>@endif
</label>
<label class="choice"><input type="checkbox" name="choose" value="yes"><span><strong>${view.text("upload.choose")}</strong><small>${view.text("upload.choose.about")}</small></span></label>
