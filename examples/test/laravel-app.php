<?php

// The least Laravel application that can serve the recipe, on the framework as Debian packages it.

use Illuminate\Config\Repository;
use Illuminate\Database\DatabaseServiceProvider;
use Illuminate\Foundation\Application;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Facade;
use Illuminate\Support\Facades\Route;
use Illuminate\Support\Facades\Schema;
use Symfony\Component\HttpKernel\Exception\HttpException;

require 'Illuminate/autoload.php';
require __DIR__ . '/../php/Wasl.php';
require __DIR__ . '/../php/laravel/ShopController.php';

touch(getenv('SHOP_DATABASE'));
$app = new Application(__DIR__);
$app->instance('request', $request = Request::capture());
$app->instance('config', new Repository([
    'services' => ['wasl' => ['url' => env('WASL_URL'), 'key' => env('WASL_KEY'), 'secret' => env('WASL_SECRET')]],
    'logging' => ['default' => 'errorlog', 'channels' => ['errorlog' => ['driver' => 'errorlog', 'name' => 'shop']]],
    'database' => [
        'default' => 'sqlite',
        'connections' => ['sqlite' => ['driver' => 'sqlite', 'database' => getenv('SHOP_DATABASE')]],
    ],
]));
Facade::setFacadeApplication($app);
$app->register(DatabaseServiceProvider::class);
$app->boot();

if (!Schema::hasTable('orders')) {
    (require __DIR__ . '/../php/laravel/create_orders_table.php')->up();
}

// Stands for the CSRF check, which the event's route must be outside of.
$app->instance('csrf', fn (Request $request, Closure $next) => $request->isJson() ? abort(419) : $next($request));
Route::middlewareGroup('web', ['csrf']);
Route::middleware('web')->group(__DIR__ . '/../php/laravel/web.php');

try {
    Route::dispatch($request)->send();
} catch (HttpException $refusal) {
    http_response_code($refusal->getStatusCode());
}
